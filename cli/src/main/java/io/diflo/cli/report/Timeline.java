package io.diflo.cli.report;

import io.diflo.model.signal.Nanos;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What the report keeps of one replay, in bounded memory: every window around the first stops, and
 * elsewhere as many as fit, merged so that their extremes survive.
 */
public final class Timeline {
  /** How many numbers a page spends on its points, and on its horizons. */
  private static final int POINT_NUMBERS = 600_000;

  private static final int HORIZON_NUMBERS = 250_000;
  private static final int MIN_POINTS = 300;
  private static final int MIN_HORIZONS = 30;

  /** How long before and after a stop every window is kept. */
  private static final double DETAIL_SECONDS = 3;

  /** A prediction, with the values that it set out from, and whether the verdict was clear. */
  @SuppressWarnings("ArrayRecordComponent")
  record Horizon(double seconds, boolean trusted, double[] observed, double[] values) {}

  private record Window(Point point, Horizon horizon) {}

  private final Recording recording;
  private final Thinned<Point> points;
  private final Thinned<Horizon> horizons;
  private final double horizonSpacingSeconds;
  private final NavigableSet<Double> releaseSeconds = new TreeSet<>();

  /** The last seconds, which a stop may yet make worth keeping whole. */
  private final Deque<Window> recent = new ArrayDeque<>();

  private int detailedWindowsLeft;
  private double detailUntilSeconds = Double.NEGATIVE_INFINITY;
  private double nextHorizonSeconds;
  private boolean wasClear;
  private boolean wasLatched;
  private boolean afterGap;

  /** {@code share} is this recording's part of the page. */
  Timeline(FeatureLayout layout, Recording recording, double share) {
    this.recording = recording;
    int pointNumbers = 3 + 2 * layout.channelCount();
    int capacity = Math.max(MIN_POINTS, (int) (share * POINT_NUMBERS / pointNumbers));
    points = new Thinned<>(capacity, Point::mergedWith);
    horizons =
        new Thinned<>(
            Math.max(MIN_HORIZONS, (int) (share * HORIZON_NUMBERS / layout.targets())),
            (first, second) -> first);
    horizonSpacingSeconds = layout.windowSpec().horizonTicks() / layout.windowSpec().rateHz() / 2;
    detailedWindowsLeft = capacity / 4;
  }

  /** Takes the next assessment of the replay. */
  public void add(Assessment assessment) {
    double seconds = Nanos.toSeconds(assessment.at().receivedNanos() - recording.startNanos());
    boolean clear = assessment.stop().isEmpty();
    boolean latched = assessment.stop().filter(stop -> stop.reason().latches()).isPresent();
    keepUntil(seconds - DETAIL_SECONDS);
    if (clear && !wasClear) {
      releaseSeconds.add(seconds);
    }
    boolean stops = (wasClear && !clear) || (latched && !wasLatched);
    if (stops && detailedWindowsLeft > 0) {
      detailUntilSeconds = seconds + DETAIL_SECONDS;
    }
    if (assessment.reading().isPresent()) {
      ScoredWindow reading = assessment.reading().get();
      recent.addLast(
          new Window(
              Point.of(seconds, afterGap, reading),
              new Horizon(seconds, clear, reading.observed(), reading.horizon())));
    }
    afterGap = assessment.reading().isEmpty();
    wasClear = clear;
    wasLatched = latched;
  }

  void finish() {
    keepUntil(Double.POSITIVE_INFINITY);
  }

  Recording recording() {
    return recording;
  }

  Thinned<Point> points() {
    return points;
  }

  List<Horizon> horizons() {
    return horizons.items();
  }

  /** The first all-clear after {@code seconds}. */
  Optional<Double> releaseAfter(double seconds) {
    return Optional.ofNullable(releaseSeconds.higher(seconds));
  }

  private void keepUntil(double endSeconds) {
    while (!recent.isEmpty() && recent.getFirst().point().seconds() < endSeconds) {
      Window window = recent.removeFirst();
      double seconds = window.point().seconds();
      boolean detailed = seconds <= detailUntilSeconds;
      detailedWindowsLeft -= detailed ? 1 : 0;
      points.add(seconds, detailed, window.point());
      if (seconds >= nextHorizonSeconds) {
        horizons.add(seconds, detailed, window.horizon());
        nextHorizonSeconds = seconds + horizonSpacingSeconds;
      }
    }
  }
}
