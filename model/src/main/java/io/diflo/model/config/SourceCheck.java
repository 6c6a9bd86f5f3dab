package io.diflo.model.config;

/**
 * Tells whether one recording's values of a field come from two sources that disagree. Messages do
 * not say who sent them, so this goes by the values: they jump to and fro, but follow two smooth
 * tracks if each is given to the track that it is nearer to.
 */
final class SourceCheck {
  private static final int MIN_SWITCHES = 10;
  private static final double MIN_SHARE_SWITCHING = 0.1;

  /** Two tracks shorten the path through white noise to about two thirds. */
  private static final double MAX_PATH_RATIO = 0.3;

  /** A reading that flickers between neighbouring counts has two tracks too. */
  private static final double MIN_JUMP_IN_COUNTS = 4;

  private double current = Double.NaN;
  private double other = Double.NaN;
  private double onePathLength;
  private double twoPathsLength;
  private double jumpsLength;
  private double smallestStep = Double.POSITIVE_INFINITY;
  private long count;
  private long switches;
  private long sharedStamps;
  private long finiteSwitches;
  private long lastStampNanos;
  private boolean lastFinite;

  void add(long stampNanos, double value) {
    boolean finite = Double.isFinite(value);
    if (count++ > 0) {
      finiteSwitches += finite == lastFinite ? 0 : 1;
      sharedStamps += stampNanos != 0 && stampNanos == lastStampNanos ? 1 : 0;
    }
    lastFinite = finite;
    lastStampNanos = stampNanos;
    if (finite && Double.isNaN(current)) {
      current = value;
      other = value;
    } else if (finite) {
      follow(value);
    }
  }

  boolean showsTwoSources() {
    boolean stampsRepeat = isOften(sharedStamps);
    boolean farApart = stampsRepeat || jumpsLength > MIN_JUMP_IN_COUNTS * smallestStep * switches;
    return (isOften(finiteSwitches) && (stampsRepeat || finiteSwitches > count / 2))
        || (isOften(switches) && twoPathsLength < MAX_PATH_RATIO * onePathLength && farApart);
  }

  private void follow(double value) {
    double step = Math.abs(value - current);
    double otherStep = Math.abs(value - other);
    onePathLength += step;
    double nearest = Math.min(step, otherStep);
    twoPathsLength += nearest;
    smallestStep = nearest > 0 ? Math.min(smallestStep, nearest) : smallestStep;
    if (otherStep < step || (otherStep == step && step > 0)) {
      switches++;
      jumpsLength += step;
      other = current;
    }
    current = value;
  }

  private boolean isOften(long times) {
    return times >= Math.max(MIN_SWITCHES, MIN_SHARE_SWITCHING * count);
  }
}
