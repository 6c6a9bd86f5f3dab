package io.diflo.cli.report;

import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.output.GroundPaths.Position;
import java.util.Optional;

/**
 * One window, or the extremes of several in a row, so that no peak is lost when they merge.
 *
 * @param seconds the time of the first
 * @param afterGap whether the inputs broke off since the point before
 * @param risk 0 where there is none yet
 * @param low the least value of each channel
 * @param position where a mobile base was at the first
 */
@SuppressWarnings("ArrayRecordComponent")
record Point(
    double seconds,
    boolean afterGap,
    double score,
    double risk,
    double[] low,
    double[] high,
    Optional<Position> position) {

  private static final double[] NO_CHANNELS = {};

  static Point of(
      double seconds, boolean afterGap, ScoredWindow reading, Optional<Position> position) {
    double[] values = reading.observed();
    return new Point(
        seconds, afterGap, reading.score(), reading.risk().orElse(0), values, values, position);
  }

  Point withoutChannels() {
    return new Point(seconds, afterGap, score, risk, NO_CHANNELS, NO_CHANNELS, Optional.empty());
  }

  Point mergedWith(Point next) {
    double[] least = new double[low.length];
    double[] most = new double[low.length];
    for (int c = 0; c < low.length; c++) {
      least[c] = Math.min(low[c], next.low[c]);
      most[c] = Math.max(high[c], next.high[c]);
    }
    return new Point(
        seconds,
        afterGap || next.afterGap,
        Math.max(score, next.score),
        Math.max(risk, next.risk),
        least,
        most,
        position);
  }
}
