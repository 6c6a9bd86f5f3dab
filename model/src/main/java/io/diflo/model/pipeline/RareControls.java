package io.diflo.model.pipeline;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Series;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** What a robot does under a rare command, or in a rare mode, stands out and is no glitch. */
final class RareControls {
  /** Of a control's range. Any stretch may hold its extreme by a hair. */
  private static final double LEAST_EXCESS = 0.1;

  private RareControls() {}

  /** Whether {@code part} holds a mode, or a command, well outside what {@code rest} has. */
  static boolean areIn(List<Series> part, List<Series> rest, List<Channel> channels) {
    return IntStream.range(0, channels.size())
        .filter(c -> channels.get(c).control().isPresent())
        .anyMatch(c -> exceeds(valuesOf(part, c), valuesOf(rest, c)));
  }

  private static boolean exceeds(DoubleSummaryStatistics part, DoubleSummaryStatistics rest) {
    double slack = LEAST_EXCESS * (rest.getMax() - rest.getMin());
    return part.getMax() > rest.getMax() + slack || part.getMin() < rest.getMin() - slack;
  }

  private static DoubleSummaryStatistics valuesOf(List<Series> runs, int channel) {
    return runs.stream()
        .flatMap(run -> run.samples().stream())
        .mapToDouble(sample -> sample.values()[channel])
        .summaryStatistics();
  }
}
