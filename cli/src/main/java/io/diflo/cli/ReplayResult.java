package io.diflo.cli;

import io.diflo.calibration.FalseStopBound;
import io.diflo.console.Text;
import io.diflo.model.folder.Model;
import io.diflo.msgs.error.BadInputException;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.node.replay.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code replay} prints. As JSON, this is a contract with users. */
record ReplayResult(
    String model,
    double promisedFalseStopsPerHour,
    double stopsPerHour,
    List<Run> recordings,
    List<Failure> errors) {
  private static final int MAX_STOPS_IN_TEXT = 10;

  record Run(
      String path,
      double armedAt,
      double end,
      double peakRisk,
      List<Event> stops,
      @Nullable Event longHold) {}

  record Event(double time, String reason, String detail, List<String> blame) {}

  /** A recording that gave no verdict. Its {@code error} names it. */
  record Failure(String path, String error) {
    static Failure of(String path, BadInputException cause) {
      String error = String.valueOf(cause.getMessage());
      return new Failure(path, error.contains(path) ? error : path + ": " + error);
    }
  }

  static ReplayResult of(Model model, List<Outcome> outcomes, List<Failure> failures) {
    double hours = outcomes.stream().mapToDouble(Outcome::watchedSeconds).sum() / 3600;
    long novel =
        outcomes.stream()
            .flatMap(outcome -> outcome.stops().stream())
            .filter(event -> event.stop().reason() == Reason.EXTRAPOLATION)
            .count();
    return new ReplayResult(
        model.id(),
        model.thresholds().stop().bound().falseStopsPerHour(),
        hours > 0 ? novel / hours : 0,
        outcomes.stream().map(ReplayResult::run).toList(),
        List.copyOf(failures));
  }

  private static Run run(Outcome outcome) {
    return new Run(
        outcome.recording(),
        outcome.armedSeconds(),
        outcome.endSeconds(),
        outcome.peakRisk(),
        outcome.stops().stream().map(ReplayResult::event).toList(),
        outcome.longHold().map(ReplayResult::event).orElse(null));
  }

  private static Event event(Outcome.Event event) {
    Stop stop = event.stop();
    return new Event(event.seconds(), stop.reason().toString(), stop.detail(), stop.blame());
  }

  /** Whether every recording was watched from its start, and none was stopped. */
  boolean clean() {
    return recordings.stream().allMatch(run -> run.stops().isEmpty() && run.longHold() == null);
  }

  String inWords() {
    StringBuilder text = new StringBuilder();
    for (Run run : recordings) {
      int count = run.stops().size();
      text.append(
          "%s: %s from %.2f to %.2f s, peak risk %.2f%n"
              .formatted(
                  Text.printable(run.path()),
                  count == 0 ? "no stop" : count == 1 ? "1 stop" : count + " stops",
                  run.armedAt(),
                  run.end(),
                  run.peakRisk()));
      Event hold = run.longHold();
      if (hold != null) {
        text.append(
            "  Held, and not watched, for the first %.2f s: %s%n"
                .formatted(run.armedAt() - hold.time(), Text.printable(hold.detail())));
      }
      run.stops().stream().limit(MAX_STOPS_IN_TEXT).forEach(stop -> text.append(line(stop)));
      if (count > MAX_STOPS_IN_TEXT) {
        text.append("  and %d more, which --json lists%n".formatted(count - MAX_STOPS_IN_TEXT));
      }
    }
    long held = recordings.stream().filter(run -> run.longHold() != null).count();
    return text
        + "Stopped in %d of %d recordings%s: %s extrapolation stops an hour, where normal runs are promised at most %s."
            .formatted(
                recordings.stream().filter(run -> !run.stops().isEmpty()).count(),
                recordings.size(),
                held == 0 ? "" : ", and held long at the start of " + held,
                BigDecimal.valueOf(stopsPerHour)
                    .round(new MathContext(3))
                    .stripTrailingZeros()
                    .toPlainString(),
                FalseStopBound.rate(promisedFalseStopsPerHour))
        + (errors.isEmpty() ? "" : " %d more could not be replayed.".formatted(errors.size()));
  }

  private static String line(Event stop) {
    String blame = stop.blame().isEmpty() ? "" : "; look at " + String.join(", ", stop.blame());
    return "  %8.2f s  %s: %s%n"
        .formatted(stop.time(), stop.reason(), Text.printable(stop.detail() + blame));
  }
}
