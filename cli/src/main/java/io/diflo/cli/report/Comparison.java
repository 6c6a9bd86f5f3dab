package io.diflo.cli.report;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.residual.Evidence;
import io.diflo.model.residual.Expectations;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What was seen of the channels that a stop blames, and what was expected, around that stop. */
final class Comparison {
  private static final int MAX_TICKS = 400;

  /**
   * One channel, as columns for a chart, in the units of {@link Evidence}.
   *
   * @param score the residual whose expectation this is
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Curves(
      String channel,
      ScoreKind score,
      double[] time,
      double[] seen,
      double[] expected,
      double[] deviation) {}

  private record Sample(double seconds, Evidence evidence) {
    double deviations() {
      return Math.abs(evidence.seen() - evidence.expected()) / evidence.deviation();
    }
  }

  private record Suspect(String name, int index, ScoreKind score, Thinned<Sample> samples) {}

  private final double stopSeconds;
  private final List<Suspect> suspects = new ArrayList<>();

  /** Each channel is set against the expectation for which the stop blames it. */
  Comparison(double stopSeconds, Evidence cited, List<String> blame, List<String> channels) {
    this.stopSeconds = stopSeconds;
    for (String name : blame) {
      ScoreKind score = name.equals(cited.channel()) ? cited.score() : ScoreKind.RELATION;
      var samples = new Thinned<Sample>(MAX_TICKS, Comparison::farther);
      suspects.add(new Suspect(name, channels.indexOf(name), score, samples));
    }
  }

  double stopSeconds() {
    return stopSeconds;
  }

  void add(double seconds, Expectations expectations) {
    for (Suspect suspect : suspects) {
      Evidence evidence = expectations.of(suspect.score, suspect.index);
      suspect.samples.add(seconds, false, new Sample(seconds, evidence));
    }
  }

  List<Curves> curves() {
    return suspects.stream().map(Comparison::curves).toList();
  }

  private static Curves curves(Suspect suspect) {
    List<Sample> samples = suspect.samples.items();
    return new Curves(
        suspect.name,
        suspect.score,
        samples.stream().mapToDouble(sample -> Traces.brief(sample.seconds)).toArray(),
        column(samples, Evidence::seen),
        column(samples, Evidence::expected),
        column(samples, Evidence::deviation));
  }

  private static Sample farther(Sample first, Sample second) {
    return second.deviations() > first.deviations() ? second : first;
  }

  private static double[] column(List<Sample> samples, ToDoubleFunction<Evidence> value) {
    return samples.stream()
        .map(Sample::evidence)
        .mapToDouble(evidence -> rounded(value.applyAsDouble(evidence), evidence.deviation()))
        .toArray();
  }

  /** To the deviation's second digit. A wild input can overflow either. */
  private static double rounded(double value, double deviation) {
    if (!(Double.isFinite(value) && Double.isFinite(deviation) && deviation > 0)) {
      return value;
    }
    int places = 1 - (int) Math.floor(Math.log10(deviation));
    return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_EVEN).doubleValue();
  }
}
