package io.diflo.model.window;

import io.diflo.model.signal.Nanos;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which ticks a window looks back and ahead to.
 *
 * <p>A condition is made of blocks of channels. The field reads one for each moving average,
 * slowest last, and one for each lag, oldest first. The residuals read those that follow: one for
 * each of their own lags, newest first, and one of log roughness. A target has one block of
 * predicted channels for each lead.
 *
 * @param averageSeconds the spans of the moving averages
 * @param lagTicks how far back each recent sample lies, descending to 0
 * @param leadTicks how far ahead each point of the horizon lies, ascending
 * @param residualLagTicks ascending from 0; none for a model without residuals
 * @param roughnessTicks over how many ticks the size of a channel's changes is averaged
 */
public record WindowSpec(
    long periodNanos,
    List<Double> averageSeconds,
    List<Integer> lagTicks,
    List<Integer> leadTicks,
    List<Integer> residualLagTicks,
    int roughnessTicks) {

  /** A damaged propeller is a small lasting offset under large fast noise: averages show it. */
  private static final List<Double> AVERAGE_SECONDS = List.of(0.5, 2.0, 8.0);

  private static final int MAX_LAGS = 8;
  private static final int MAX_LEADS = 10;

  /** Doubling, so that few samples span both a sensor's noise and the onset of a contact. */
  private static final List<Integer> RESIDUAL_LAGS = List.of(0, 1, 2, 4, 8);

  /** At higher rates the residuals' lags stretch, so that they span the same time. */
  private static final double RESIDUAL_RATE_HZ = 50;

  private static final double ROUGHNESS_SECONDS = 0.1;
  private static final int MIN_ROUGHNESS_TICKS = 3;

  public WindowSpec {
    averageSeconds = List.copyOf(averageSeconds);
    lagTicks = List.copyOf(lagTicks);
    leadTicks = List.copyOf(leadTicks);
    residualLagTicks = List.copyOf(residualLagTicks);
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
            IntStream.rangeClosed(1, leads).mapToObj(i -> farthest * i / leads).toList(),
            List.of(),
            0)
        .withResiduals();
  }

  /** The same field, and the default residuals for its rate. */
  public WindowSpec withResiduals() {
    int stride = Math.max(1, (int) Math.round(rateHz() / RESIDUAL_RATE_HZ));
    return new WindowSpec(
        periodNanos,
        averageSeconds,
        lagTicks,
        leadTicks,
        RESIDUAL_LAGS.stream().map(lag -> lag * stride).toList(),
        Math.max(MIN_ROUGHNESS_TICKS, (int) Math.round(ROUGHNESS_SECONDS * rateHz())));
  }

  public double rateHz() {
    return 1 / Nanos.toSeconds(periodNanos);
  }

  /** How many samples in a row the first window needs. */
  public int historyTicks() {
    int oldest = residualLagTicks.stream().reduce(lagTicks.get(0), Math::max);
    return Math.max(oldest + 1, roughnessTicks);
  }

  public int horizonTicks() {
    return leadTicks.get(leadTicks.size() - 1);
  }

  /** How many blocks of channels the field reads. */
  public int fieldBlocks() {
    return averageSeconds.size() + lagTicks.size();
  }

  int residualBlocks() {
    return residualLagTicks.isEmpty() ? 0 : residualLagTicks.size() + 1;
  }

  List<MovingAverage> averages() {
    return averageSeconds.stream().map(span -> MovingAverage.over(span * rateHz())).toList();
  }
}
