package io.diflo.cli.report;

import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.node.monitor.Stop;
import io.diflo.node.replay.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One recording, as the page shows it. Times are seconds from its start.
 *
 * @param uses what the model has made of this data before. Only new data can measure false stops
 */
record RunSummary(
    String name,
    List<Use> uses,
    double armed,
    double end,
    double watched,
    double peakRisk,
    List<Hold> stops,
    Optional<Hold> longHold,
    Traces traces) {

  /** A latched stop is worse than an input's, and that than a long hold. Then the risk decides. */
  static final Comparator<RunSummary> WORST_FIRST =
      Comparator.comparing((RunSummary run) -> run.stops.stream().anyMatch(Hold::latched))
          .thenComparing(run -> !run.stops.isEmpty())
          .thenComparing(run -> run.longHold.isPresent())
          .thenComparingDouble(RunSummary::peakRisk)
          .reversed();

  enum Use {
    TRAINING,
    CALIBRATION;

    List<Excerpt> excerpts(Model model) {
      return this == TRAINING
          ? model.field().provenance().trainedOn()
          : model.thresholds().calibratedOn();
    }
  }

  /**
   * A time during which the robot may not move.
   *
   * @param suspects the channels that it blames or, for an input fault, the one that it names
   * @param comparisons one for each suspect, or none
   */
  record Hold(
      double from,
      double until,
      String reason,
      boolean latched,
      String detail,
      List<String> suspects,
      List<Comparison.Curves> comparisons) {

    static Hold of(Outcome.Event event, double untilSeconds, Timeline timeline) {
      Stop stop = event.stop();
      boolean latched = stop.reason().latches();
      return new Hold(
          event.seconds(),
          untilSeconds,
          stop.reason().toString(),
          latched,
          stop.detail(),
          latched ? stop.blame() : namedIn(stop.detail(), timeline.channels()),
          timeline
              .comparisonAt(event.seconds())
              .filter(comparison -> latched)
              .map(Comparison::curves)
              .orElse(List.of()));
    }

    Hold withoutComparisons() {
      return new Hold(from, until, reason, latched, detail, suspects, List.of());
    }

    /**
     * An input fault names its channel in its detail alone, as in "speed is NaN" and "no value of
     * speed for 0.20 s". The longest name wins, since one may begin with another.
     */
    private static List<String> namedIn(String detail, List<String> channels) {
      return channels.stream()
          .filter(name -> detail.startsWith(name + " ") || detail.contains(" of " + name + " "))
          .max(Comparator.comparingInt(String::length))
          .stream()
          .toList();
    }
  }

  /** With an outline for its charts. */
  static RunSummary of(Model model, Timeline timeline, Outcome outcome) {
    List<Hold> stops = new ArrayList<>();
    List<Outcome.Event> events = outcome.stops();
    for (int i = 0; i < events.size(); i++) {
      double next = i + 1 < events.size() ? events.get(i + 1).seconds() : outcome.endSeconds();
      double release = timeline.releaseAfter(events.get(i).seconds()).orElse(next);
      stops.add(Hold.of(events.get(i), Math.min(release, next), timeline));
    }
    String sha256 = timeline.recording().sha256();
    Excerpt watched = new Excerpt("", sha256, outcome.armedSeconds(), outcome.endSeconds());
    return new RunSummary(
        outcome.recording(),
        Arrays.stream(Use.values())
            .filter(use -> use.excerpts(model).stream().anyMatch(watched::overlaps))
            .toList(),
        outcome.armedSeconds(),
        outcome.endSeconds(),
        outcome.watchedSeconds(),
        outcome.peakRisk(),
        stops,
        outcome.longHold().map(hold -> Hold.of(hold, outcome.armedSeconds(), timeline)),
        Traces.outlineOf(timeline));
  }

  RunSummary withoutComparisons() {
    List<Hold> plain = stops.stream().map(Hold::withoutComparisons).toList();
    return new RunSummary(name, uses, armed, end, watched, peakRisk, plain, longHold, traces);
  }

  RunSummary with(Traces full) {
    return new RunSummary(name, uses, armed, end, watched, peakRisk, stops, longHold, full);
  }
}
