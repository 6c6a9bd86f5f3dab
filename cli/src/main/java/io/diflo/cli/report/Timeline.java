package io.diflo.cli.report;

import io.diflo.model.residual.Evidence;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import io.diflo.node.output.GroundPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What the report keeps of one replay, in bounded memory: every window around the first stops and
 * highlights, and elsewhere as many as fit, merged so that their extremes survive. It is for one
 * thread at a time, and shares nothing with the page's other timelines.
 */
public final class Timeline {
  /** How long before and after a stop, or the start of a highlight, every window is kept. */
  static final double DETAIL_SECONDS = 3;

  private record Window(
      double seconds,
      long stampNanos,
      boolean afterGap,
      boolean clear,
      boolean latched,
      ScoredWindow reading) {}

  private final Recording recording;
  private final List<String> channels;
  private final Optional<GroundPaths> ground;
  private final PageBudget budget;
  private final List<Highlight> highlights;
  private final Thinned<Point> points;
  private final Thinned<Point> outline;
  private final Thinned<Horizon> horizons;
  private final double horizonSpacingSeconds;
  private final List<Comparison> comparisons = new ArrayList<>();
  private final NavigableSet<Double> releaseSeconds = new TreeSet<>();

  /** The starts of the highlights, and the stops that are kept in detail. */
  private final List<Double> momentSeconds = new ArrayList<>();

  /** The last seconds, which a stop may yet make worth keeping whole. */
  private final Deque<Window> recent = new ArrayDeque<>();

  private long windows;
  private int stopWindowsLeft;
  private int highlightWindowsLeft;
  private double detailUntilSeconds = Double.NEGATIVE_INFINITY;
  private double nextHorizonSeconds;
  private boolean wasClear;
  private boolean wasLatched;
  private boolean everLatched;
  private boolean lastKeptWasLatched;
  private boolean afterGap;

  Timeline(
      FeatureLayout layout, Recording recording, PageBudget budget, List<Highlight> highlights) {
    this.recording = recording;
    this.budget = budget;
    this.highlights = List.copyOf(highlights);
    channels = layout.inputs().channels().stream().map(Channel::name).toList();
    ground = GroundPaths.of(layout);
    highlights.forEach(moment -> momentSeconds.add(moment.fromSeconds()));
    points = new Thinned<>(budget.points(), Point::mergedWith);
    outline = new Thinned<>(budget.outlinePoints(), Point::mergedWith);
    horizons = new Thinned<>(budget.horizons(), (first, second) -> first);
    horizonSpacingSeconds = layout.windowSpec().horizonTicks() / layout.windowSpec().rateHz() / 2;
    stopWindowsLeft = budget.points() / 4;
    highlightWindowsLeft = budget.points() / 2;
  }

  /** Takes the next assessment of the replay. */
  public void add(Assessment assessment) {
    double seconds = Nanos.toSeconds(assessment.at().receivedNanos() - recording.startNanos());
    boolean clear = assessment.stop().isEmpty();
    boolean latched = assessment.stop().filter(stop -> stop.reason().latches()).isPresent();
    if (clear && !wasClear) {
      releaseSeconds.add(seconds);
    }
    // The last window stays, since it is kept unmerged if the next one raises a stop.
    while (recent.size() > 1 && recent.getFirst().seconds() < seconds - DETAIL_SECONDS) {
      keep(recent.removeFirst());
    }
    if (deservesDetail(clear, latched)) {
      detailUntilSeconds = seconds + DETAIL_SECONDS;
      momentSeconds.add(seconds);
    }
    if (assessment.reading().isPresent()) {
      ScoredWindow reading = assessment.reading().get();
      windows++;
      long stampNanos = assessment.at().stampNanos();
      recent.addLast(new Window(seconds, stampNanos, afterGap, clear, latched, reading));
      reading.evidence().ifPresent(cited -> compare(seconds, cited, assessment.stop()));
    }
    afterGap = assessment.reading().isEmpty();
    wasClear = clear;
    wasLatched = latched;
    everLatched |= latched;
  }

  void finish() {
    while (!recent.isEmpty()) {
      keep(recent.removeFirst());
    }
  }

  Recording recording() {
    return recording;
  }

  List<String> channels() {
    return channels;
  }

  Thinned<Point> points() {
    return points;
  }

  /** Fewer points, without channels. */
  Thinned<Point> outline() {
    return outline;
  }

  /** With bands on as many as the budget allows. */
  List<Horizon> horizons() {
    return BandChoice.of(horizons.items(), momentSeconds, budget.bandsFor(windows));
  }

  /** The comparison for the stop that was raised at {@code seconds}, if there was room for it. */
  Optional<Comparison> comparisonAt(double seconds) {
    return comparisons.stream().filter(kept -> kept.stopSeconds() == seconds).findFirst();
  }

  /** The first all-clear after {@code seconds}. */
  Optional<Double> releaseAfter(double seconds) {
    return Optional.ofNullable(releaseSeconds.higher(seconds));
  }

  /** The page opens on the first latched stop, so input stops must not use up its detail. */
  private boolean deservesDetail(boolean clear, boolean latched) {
    boolean stops = (wasClear && !clear) || (latched && !wasLatched);
    return (stops && stopWindowsLeft > 0) || (latched && !everLatched);
  }

  private void compare(double seconds, Evidence cited, Optional<Stop> stop) {
    if (comparisons.size() < budget.comparisons()) {
      comparisons.add(new Comparison(seconds, cited, stop.orElseThrow().blame(), channels));
    }
  }

  private void keep(Window window) {
    double seconds = window.seconds();
    ScoredWindow reading = window.reading();
    boolean detailed = claimDetail(seconds);
    // A point merged across a latch's edge would show a risk above 1 where the robot was moving.
    boolean atEdge =
        window.latched() != lastKeptWasLatched
            || (!recent.isEmpty() && recent.getFirst().latched() != window.latched());
    lastKeptWasLatched = window.latched();
    var position = ground.flatMap(paths -> paths.position(window.stampNanos(), reading));
    Point point = Point.of(seconds, window.afterGap(), reading, position);
    points.add(seconds, detailed || atEdge, point);
    outline.add(seconds, atEdge, point.withoutChannels());
    if (seconds >= nextHorizonSeconds) {
      var horizon = new Horizon(seconds, window.stampNanos(), window.clear(), false, reading);
      horizons.add(seconds, detailed, horizon);
      nextHorizonSeconds = seconds + horizonSpacingSeconds;
    }
    for (Comparison comparison : comparisons) {
      if (Math.abs(seconds - comparison.stopSeconds()) <= DETAIL_SECONDS) {
        reading.expectations().ifPresent(expected -> comparison.add(seconds, expected));
      }
    }
  }

  /** Whether the window at {@code seconds} is kept whole. If so, it counts against the budget. */
  private boolean claimDetail(double seconds) {
    if (seconds <= detailUntilSeconds) {
      stopWindowsLeft--;
      return true;
    }
    if (highlightWindowsLeft > 0
        && highlights.stream()
            .anyMatch(moment -> Math.abs(seconds - moment.fromSeconds()) <= DETAIL_SECONDS)) {
      highlightWindowsLeft--;
      return true;
    }
    return false;
  }
}
