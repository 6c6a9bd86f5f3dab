package io.diflo.node.audit;

/**
 * How often a node has stopped its robot, or in shadow mode would have.
 *
 * @param clearSeconds the time for which nothing was wrong, and so a stop could begin
 * @param passingStops those that end by themselves
 */
public record StopCounts(double clearSeconds, long latchedStops, long passingStops, long cautions) {
  public static final StopCounts NONE = new StopCounts(0, 0, 0, 0);
  public static final StopCounts ONE_LATCHED_STOP = new StopCounts(0, 1, 0, 0);
  public static final StopCounts ONE_PASSING_STOP = new StopCounts(0, 0, 1, 0);
  public static final StopCounts ONE_CAUTION = new StopCounts(0, 0, 0, 1);

  public static StopCounts clearFor(double seconds) {
    return new StopCounts(seconds, 0, 0, 0);
  }

  public StopCounts plus(StopCounts more) {
    return new StopCounts(
        clearSeconds + more.clearSeconds,
        latchedStops + more.latchedStops,
        passingStops + more.passingStops,
        cautions + more.cautions);
  }
}
