package io.diflo.cli.report;

import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.node.monitor.Stop;
import io.diflo.node.replay.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recording, as the page shows it. Times are seconds from its start. */
record RunSummary(
    String name,
    Use use,
    double armed,
    double end,
    double watched,
    double peakRisk,
    List<Hold> stops,
    @Nullable Hold longHold,
    Traces traces) {

  /** What the model has made of this data before. Only new data can measure false stops. */
  enum Use {
    TRAINING,
    CALIBRATION,
    NONE
  }

  /** A time during which the robot may not move. */
  record Hold(double from, double until, String reason, String detail, List<String> blame) {
    static Hold of(Outcome.Event event, double untilSeconds) {
      Stop stop = event.stop();
      return new Hold(
          event.seconds(), untilSeconds, stop.reason().toString(), stop.detail(), stop.blame());
    }
  }

  static RunSummary of(Model model, Timeline timeline, Outcome outcome) {
    timeline.finish();
    List<Hold> stops = new ArrayList<>();
    List<Outcome.Event> events = outcome.stops();
    for (int i = 0; i < events.size(); i++) {
      double next = i + 1 < events.size() ? events.get(i + 1).seconds() : outcome.endSeconds();
      double release = timeline.releaseAfter(events.get(i).seconds()).orElse(next);
      stops.add(Hold.of(events.get(i), Math.min(release, next)));
    }
    String sha256 = timeline.recording().sha256();
    return new RunSummary(
        outcome.recording(),
        use(model, new Excerpt("", sha256, outcome.armedSeconds(), outcome.endSeconds())),
        outcome.armedSeconds(),
        outcome.endSeconds(),
        outcome.watchedSeconds(),
        outcome.peakRisk(),
        stops,
        outcome.longHold().map(hold -> Hold.of(hold, outcome.armedSeconds())).orElse(null),
        Traces.of(model.layout(), timeline));
  }

  private static Use use(Model model, Excerpt watched) {
    if (model.field().provenance().trainedOn().stream().anyMatch(watched::overlaps)) {
      return Use.TRAINING;
    }
    return model.thresholds().calibratedOn().stream().anyMatch(watched::overlaps)
        ? Use.CALIBRATION
        : Use.NONE;
  }
}
