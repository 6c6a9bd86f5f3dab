package io.diflo.model.residual;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.Residuals;
import io.diflo.model.window.FeatureLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The residuals that need no network. It gives no target, no S_DOT and no deviations. */
public final class LinearForecaster implements Forecaster {
  /** The scores that it gives. */
  public static final Set<ScoreKind> SCORES =
      Set.of(ScoreKind.FORECAST, ScoreKind.RELATION, ScoreKind.LEVEL, ScoreKind.ROUGHNESS);

  private static final double KEPT_SHARE = 0.999;
  private static final float[] NOTHING = {};

  private final FeatureLayout layout;
  private final LinearResiduals linear;
  private final ControlMask mask;

  /**
   * Fits it to the residual features of normal windows, and then again without those that fit
   * worst. Least squares would bend to a collision, and so hide it.
   */
  public LinearForecaster(List<float[]> rows, FeatureLayout layout) {
    this.layout = layout;
    mask = new ControlMask(layout);
    LinearResiduals first = fit(rows);
    double[] misfits =
        rows.stream().mapToDouble(row -> largest(residuals(first, row.clone()))).toArray();
    double most =
        Arrays.stream(misfits).sorted().toArray()[(int) (KEPT_SHARE * (misfits.length - 1))];
    linear =
        fit(
            IntStream.range(0, misfits.length)
                .filter(i -> misfits[i] <= most)
                .mapToObj(rows::get)
                .toList());
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    return conditions.stream()
        .map(condition -> new Forecast(NOTHING, 0, new Residuals(residuals(condition), NOTHING)))
        .toList();
  }

  private LinearResiduals fit(List<float[]> rows) {
    return LinearResiduals.fit(rows, layout.channelCount(), ResidualRecipe.of(1));
  }

  private static double largest(float[] residuals) {
    return IntStream.range(0, residuals.length)
        .mapToDouble(i -> Math.abs(residuals[i]))
        .max()
        .orElseThrow();
  }

  private float[] residuals(float[] condition) {
    return residuals(
        linear, Arrays.copyOfRange(condition, layout.fieldFeatures(), condition.length));
  }

  /** In the order of {@link Residuals#SCORES}. It standardizes {@code row} in place. */
  private float[] residuals(LinearResiduals linear, float[] row) {
    int channels = layout.channelCount();
    for (int f = 0; f < row.length; f++) {
      row[f] = (row[f] - linear.mean()[f]) / linear.deviation()[f];
    }
    int lagged = row.length - channels;
    float[] residuals = new float[Residuals.SCORES.size() * channels];
    for (int f = 0; f < lagged; f++) {
      addTo(residuals, row[f], linear.matrix()[f]);
    }
    System.arraycopy(row, 0, residuals, 2 * channels, channels);
    System.arraycopy(row, lagged, residuals, 3 * channels, channels);
    mask.applyTo(residuals);
    return residuals;
  }

  /** The JIT vectorizes a loop only if it has one index for every array. */
  private static void addTo(float[] sums, float factor, float[] weights) {
    for (int r = 0; r < weights.length; r++) {
      sums[r] += factor * weights[r];
    }
  }
}
