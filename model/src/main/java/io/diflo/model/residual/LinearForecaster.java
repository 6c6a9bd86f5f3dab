package io.diflo.model.residual;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.Residuals;
import io.diflo.model.window.FeatureLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The residuals that need no network. It gives no target, no S_DOT and no deviations. */
public final class LinearForecaster implements Forecaster {
  /** The scores that it gives. */
  public static final Set<ScoreKind> SCORES =
      Set.of(ScoreKind.FORECAST, ScoreKind.RELATION, ScoreKind.LEVEL, ScoreKind.ROUGHNESS);

  private static final float[] NOTHING = {};

  private final FeatureLayout layout;
  private final LinearResiduals linear;
  private final ControlMask mask;

  /** Fits it to the residual features of normal windows. */
  public LinearForecaster(List<float[]> rows, FeatureLayout layout) {
    this.layout = layout;
    mask = new ControlMask(layout);
    linear = LinearResiduals.fit(rows, layout.channelCount(), ResidualRecipe.of(1));
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    return conditions.stream()
        .map(condition -> new Forecast(NOTHING, 0, new Residuals(residuals(condition), NOTHING)))
        .toList();
  }

  /** In the order of {@link Residuals#SCORES}. */
  private float[] residuals(float[] condition) {
    int channels = layout.channelCount();
    float[] row = Arrays.copyOfRange(condition, layout.fieldFeatures(), condition.length);
    for (int f = 0; f < row.length; f++) {
      row[f] = (row[f] - linear.mean()[f]) / linear.deviation()[f];
    }
    int lagged = row.length - channels;
    float[] matrix = linear.matrix();
    float[] residuals = new float[Residuals.SCORES.size() * channels];
    for (int f = 0; f < lagged; f++) {
      for (int r = 0; r < 2 * channels; r++) {
        residuals[r] += row[f] * matrix[2 * channels * f + r];
      }
    }
    System.arraycopy(row, 0, residuals, 2 * channels, channels);
    System.arraycopy(row, lagged, residuals, 3 * channels, channels);
    mask.applyTo(residuals);
    return residuals;
  }
}
