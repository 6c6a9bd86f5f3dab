package io.diflo.model.window;

import io.diflo.model.signal.Nanos;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which ticks a window looks back and ahead to.
 *
 * <p>A condition has one block of channels for each moving average, slowest last, then one for each
 * lag, oldest first. A target has one block of predicted channels for each lead.
 *
 * @param averageSeconds the spans of the moving averages
 * @param lagTicks how far back each recent sample lies, descending to 0
 * @param leadTicks how far ahead each point of the horizon lies, ascending
 */
public record WindowSpec(
    long periodNanos,
    List<Double> averageSeconds,
    List<Integer> lagTicks,
    List<Integer> leadTicks) {

  /** A damaged propeller is a small lasting offset under large fast noise: averages show it. */
  private static final List<Double> AVERAGE_SECONDS = List.of(0.5, 2.0, 8.0);

  private static final int MAX_LAGS = 8;
  private static final int MAX_LEADS = 10;

  public WindowSpec {
    averageSeconds = List.copyOf(averageSeconds);
    lagTicks = List.copyOf(lagTicks);
    leadTicks = List.copyOf(leadTicks);
  }

  /** Spreads up to 8 samples evenly over the history, and up to 10 points over the horizon. */
  public static WindowSpec of(double rateHz, double historySeconds, double horizonSeconds) {
    int oldest = Math.max(1, (int) Math.round(historySeconds * rateHz)) - 1;
    int farthest = Math.max(1, (int) Math.round(horizonSeconds * rateHz));
    int intervals = Math.min(oldest, MAX_LAGS - 1);
    int leads = Math.min(farthest, MAX_LEADS);
    return new WindowSpec(
        Nanos.of(1 / rateHz),
        AVERAGE_SECONDS,
        IntStream.rangeClosed(0, intervals)
            .mapToObj(i -> oldest - oldest * i / Math.max(1, intervals))
            .toList(),
        IntStream.rangeClosed(1, leads).mapToObj(i -> farthest * i / leads).toList());
  }

  public double rateHz() {
    return 1 / Nanos.toSeconds(periodNanos);
  }

  /** How many samples in a row the first window needs. */
  public int historyTicks() {
    return lagTicks.get(0) + 1;
  }

  public int horizonTicks() {
    return leadTicks.get(leadTicks.size() - 1);
  }

  /** The number of blocks in a condition. */
  public int blocks() {
    return averageSeconds.size() + lagTicks.size();
  }

  List<MovingAverage> averages() {
    return averageSeconds.stream().map(span -> MovingAverage.over(span * rateHz())).toList();
  }
}
