package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code diflo status} prints. The components are its JSON fields.
 *
 * @param clear whether the node lets the robot move; never in shadow mode
 * @param reason empty without a stop, or in shadow mode without a would-be stop
 */
record StatusResult(
    String node,
    String modelId,
    boolean clear,
    boolean shadow,
    boolean caution,
    String reason,
    String detail,
    List<String> blame,
    boolean latched,
    @Nullable Double risk,
    double overrideLeftSeconds,
    double clearSeconds,
    Rate latchedStops,
    Rate passingStops,
    Rate cautions,
    String lastBag) {
  private static final double SECONDS_PER_HOUR = 3600;

  /** {@code perHour} is over the time for which nothing was wrong, and null if there was none. */
  record Rate(long count, @Nullable Double perHour) {
    static Rate of(long count, double seconds) {
      return new Rate(count, seconds > 0 ? count * SECONDS_PER_HOUR / seconds : null);
    }

    String inWords() {
      return count + (perHour == null ? "" : ", or %.2f an hour".formatted(perHour));
    }
  }

  static StatusResult of(String node, Message summary) {
    Message verdict = summary.message("verdict");
    double risk = verdict.number("risk");
    double seconds = summary.number("clear_seconds");
    return new StatusResult(
        node,
        verdict.text("model_id"),
        !summary.bool("shadow") && !verdict.bool("stop"),
        summary.bool("shadow"),
        summary.bool("caution"),
        verdict.text("reason"),
        verdict.text("detail"),
        verdict.texts("blame"),
        verdict.bool("latched"),
        Double.isFinite(risk) ? risk : null,
        verdict.number("override_left"),
        seconds,
        Rate.of(summary.integer("latched_stops"), seconds),
        Rate.of(summary.integer("passing_stops"), seconds),
        Rate.of(summary.integer("cautions"), seconds),
        summary.text("last_bag"));
  }

  String inWords() {
    String stops = shadow ? "Would-be stops" : "Stops";
    return Text.table(
        2,
        Stream.of(
                List.of("Node", node),
                List.of("Model", modelId),
                List.of("Verdict", verdict()),
                List.of("Detail", detail),
                List.of("Look at", String.join(", ", blame)),
                List.of("Risk", risk == null ? "" : "%.2f".formatted(risk)),
                List.of("Without a stop", duration()),
                List.of(stops + ", latched", latchedStops.inWords()),
                List.of(stops + ", passing", passingStops.inWords()),
                List.of("Cautions", cautions.inWords()),
                List.of("Last bag", lastBag))
            .filter(row -> !row.get(1).isEmpty())
            .toList());
  }

  private String verdict() {
    if (shadow) {
      return "none: shadow mode guards nothing. It would "
          + (reason.isEmpty() ? "not stop now" : "stop for " + reason);
    }
    if (!clear) {
      return "STOP for " + reason + (latched ? ", until a reset" : "");
    }
    if (overrideLeftSeconds > 0) {
      return "overridden for another %.1f s".formatted(overrideLeftSeconds);
    }
    return caution ? "clear, with caution" : "clear";
  }

  private String duration() {
    return clearSeconds < SECONDS_PER_HOUR
        ? "%.0f s in all".formatted(clearSeconds)
        : "%.1f h in all".formatted(clearSeconds / SECONDS_PER_HOUR);
  }
}
