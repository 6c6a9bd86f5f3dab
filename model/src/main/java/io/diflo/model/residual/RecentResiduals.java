package io.diflo.model.residual;

import io.diflo.calibration.Risk;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.model.flow.Residuals;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Window;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The last second of residuals, from which it says what lies behind a high risk. */
public final class RecentResiduals {
  private static final double KEPT_SECONDS = 1;
  private static final int SUSPECTS = 3;

  /** One residual of one channel. */
  private record Finding(ScoreKind score, int channel) {}

  private final FeatureLayout layout;
  private final int capacity;
  private final Deque<Expectations> newestFirst = new ArrayDeque<>();

  public RecentResiduals(FeatureLayout layout) {
    this.layout = layout;
    capacity = (int) Math.ceil(KEPT_SECONDS * layout.windowSpec().rateHz());
  }

  public void add(Window window, Residuals residuals) {
    newestFirst.addFirst(new Expectations(layout, window, residuals));
    if (newestFirst.size() > capacity) {
      newestFirst.removeLast();
    }
  }

  public Expectations newest() {
    return newestFirst.getFirst();
  }

  /** What was seen and what was expected, at the worst recent tick of the channel behind a risk. */
  public Evidence evidence(Risk risk) {
    Finding finding = finding(risk);
    ScoreKind score = finding.score;
    int channel = finding.channel;
    Expectations worst =
        within(risk)
            .max(Comparator.comparingDouble(e -> Math.abs(e.residuals().value(score, channel))))
            .orElseThrow();
    return worst.of(score, channel);
  }

  /** The channel of the {@link #evidence}, and then those that agree least with the others. */
  public List<String> suspects(Risk risk) {
    return Stream.concat(
            Stream.of(finding(risk).channel), byDeviance(ScoreKind.RELATION, risk).stream())
        .distinct()
        .limit(SUSPECTS)
        .map(this::name)
        .toList();
  }

  private Finding finding(Risk risk) {
    Statistic statistic = risk.statistic();
    if (statistic.score() == ScoreKind.S_DOT) {
      // S_DOT names no channel, so the strongest sign among the values stands in for it.
      return Stream.of(ScoreKind.RELATION, ScoreKind.FORECAST, ScoreKind.LEVEL)
          .map(score -> new Finding(score, byDeviance(score, risk).get(0)))
          .max(Comparator.comparingDouble(found -> deviance(found.score, found.channel, risk)))
          .orElseThrow();
    }
    return new Finding(
        statistic.score(),
        statistic.pooling() == Statistic.Pooling.EACH_CHANNEL
            ? risk.channel()
            : byDeviance(statistic.score(), risk).get(0));
  }

  private List<Integer> byDeviance(ScoreKind score, Risk risk) {
    double[] deviances =
        IntStream.range(0, layout.channelCount())
            .mapToDouble(c -> deviance(score, c, risk))
            .toArray();
    return IntStream.range(0, deviances.length)
        .boxed()
        .sorted(Comparator.comparingDouble(channel -> -deviances[channel]))
        .toList();
  }

  private double deviance(ScoreKind score, int channel, Risk risk) {
    return within(risk)
        .mapToDouble(entry -> Math.abs(entry.residuals().value(score, channel)))
        .sum();
  }

  /** The ticks that are kept, and within the span of the statistic behind {@code risk}. */
  private Stream<Expectations> within(Risk risk) {
    return newestFirst.stream().limit(risk.statistic().ticks());
  }

  private String name(int channel) {
    return layout.inputs().channels().get(channel).name();
  }
}
