package io.diflo.model.residual;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.flow.Residuals;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Window;

/** The residuals of one window, to be read in the channels' own units. */
public record Expectations(FeatureLayout layout, Window window, Residuals residuals) {
  /** What was seen of a channel and what was expected, by one of {@link Residuals#SCORES}. */
  public Evidence of(ScoreKind score, int channel) {
    String name = layout.inputs().channels().get(channel).name();
    double residual = residuals.value(score, channel);
    double deviation = residuals.deviation(score, channel);
    if (!Evidence.isOfRoughness(score)) {
      double seen = window.sample().values()[channel];
      double spread = deviation * layout.scaling().ranges().get(channel).radius();
      return new Evidence(score, name, seen, seen - residual * spread, spread);
    }
    double floor = layout.norms().get(channel).leastRoughness();
    double seenLog = window.condition()[layout.features() - layout.channelCount() + channel];
    double expected = Math.exp(seenLog - residual * deviation);
    return new Evidence(
        score,
        name,
        Math.max(0, Math.exp(seenLog) - floor),
        Math.max(0, expected - floor),
        expected * Math.sinh(deviation));
  }
}
