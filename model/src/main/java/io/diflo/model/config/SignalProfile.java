package io.diflo.model.config;

import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.recording.Recording;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What one field of one topic does over the recordings, in memory that does not grow with them. */
final class SignalProfile {
  private static final int INTERVALS_KEPT = 1000;
  private static final int CHANGES_FOR_A_TREND = 10;

  private static final int MAX_FRAMES = 8;
  private static final int FRAME_CHANGES_OF_TWO_PUBLISHERS = 3;

  private final DoubleSummaryStatistics finite = new DoubleSummaryStatistics();
  private final Set<Recording> seenIn = new HashSet<>();
  private final Intervals byStamp = new Intervals();
  private final Intervals byReceipt = new Intervals();
  private final Set<String> frames = new TreeSet<>();
  private String frame = "";
  private long frameChanges;
  private double sumOfSquares;
  private double longestStep;
  private long notFinite;
  private long rises;
  private long falls;
  private double previous = Double.NaN;

  void add(Recording recording, Moment at, String fromFrame, double value) {
    boolean first = seenIn.add(recording);
    byStamp.add(at.stampNanos(), first);
    byReceipt.add(at.receivedNanos(), first);
    frameChanges += first || fromFrame.equals(frame) ? 0 : 1;
    frame = fromFrame;
    if (frames.size() <= MAX_FRAMES) {
      frames.add(fromFrame);
    }
    if (!Double.isFinite(value)) {
      notFinite++;
      return;
    }
    finite.accept(value);
    rises += !first && value > previous ? 1 : 0;
    falls += !first && value < previous ? 1 : 0;
    if (!first && Math.abs(value - previous) > longestStep) {
      longestStep = Math.abs(value - previous);
    }
    sumOfSquares += value * value;
    previous = value;
  }

  boolean isIn(Recording recording) {
    return seenIn.contains(recording);
  }

  double shareNotFinite() {
    return (double) notFinite / (notFinite + finite.getCount());
  }

  double range() {
    return finite.getMax() - finite.getMin();
  }

  double meanSquare() {
    return sumOfSquares / finite.getCount();
  }

  /** Whether it keeps within one turn, from 0 or from minus a half, and jumps across most of it. */
  boolean wrapsAt(double fullTurn) {
    double slack = 1.001;
    boolean centred = Math.max(-finite.getMin(), finite.getMax()) <= slack * fullTurn / 2;
    boolean positive = finite.getMin() >= 0 && finite.getMax() <= slack * fullTurn;
    return (centred || positive) && longestStep > 0.8 * fullTurn;
  }

  /**
   * The frames that take turns to give this field, as two publishers do. Usually there are none.
   */
  List<String> rivalFrames() {
    boolean rivals = frameChanges >= FRAME_CHANGES_OF_TWO_PUBLISHERS && frames.size() <= MAX_FRAMES;
    return rivals ? List.copyOf(frames) : List.of();
  }

  boolean isConstantInEachRecording() {
    return rises + falls == 0;
  }

  boolean movesOneWay() {
    return Math.min(rises, falls) == 0 && rises + falls >= CHANGES_FOR_A_TREND;
  }

  /** Some drivers leave every stamp at zero. */
  boolean hasStamps() {
    return byStamp.count > 0;
  }

  /** The usual time between two values, or infinity if there never were two. */
  double intervalSeconds() {
    return (hasStamps() ? byStamp : byReceipt).medianSeconds();
  }

  private static final class Intervals {
    private final long[] nanos = new long[INTERVALS_KEPT];
    private int count;
    private long previousNanos;

    void add(long timeNanos, boolean first) {
      if (!first && timeNanos > previousNanos && count < nanos.length) {
        nanos[count++] = timeNanos - previousNanos;
      }
      previousNanos = timeNanos;
    }

    double medianSeconds() {
      long[] sorted = Arrays.stream(nanos, 0, count).sorted().toArray();
      return count == 0 ? Double.POSITIVE_INFINITY : Nanos.toSeconds(sorted[count / 2]);
    }
  }
}
