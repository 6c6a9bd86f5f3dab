package io.diflo.node.live;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.schema.Message;
import io.diflo.node.audit.ShadowCountsFile;
import io.diflo.node.audit.StopCounts;
import io.diflo.node.monitor.Reason;
import io.diflo.node.output.Output;
import io.diflo.node.supervisor.OperatorRequest;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * Counts stops and requests, and builds {@code ~/summary}. It is used under the watchdog's lock.
 */
final class Summaries implements AutoCloseable {
  private static final long PERIOD_NANOS = Nanos.of(0.2);

  /** A node that is killed loses this much of its counts at most. */
  private static final long SAVE_PERIOD_NANOS = Nanos.of(60);

  private record Answered(long count, Optional<String> lastRefusal) {}

  private final Optional<ShadowCountsFile> shadowCounts;
  private final Map<OperatorRequest, Answered> answered = new EnumMap<>(OperatorRequest.class);
  private StopCounts counts;
  private boolean wasClear;
  private boolean wasCautious = true;
  private long countedNanos;
  private long savedNanos;
  private long dueNanos;

  /** {@code shadowCounts} is present in shadow mode alone. */
  Summaries(Optional<ShadowCountsFile> shadowCounts, long steadyNanos) {
    this.shadowCounts = shadowCounts;
    counts = shadowCounts.map(ShadowCountsFile::restore).orElse(StopCounts.NONE);
    countedNanos = steadyNanos;
    savedNanos = steadyNanos;
    dueNanos = steadyNanos;
  }

  void count(Answer answer) {
    answered.merge(
        answer.request(),
        new Answered(1, answer.refusal()),
        (old, next) -> new Answered(old.count() + 1, next.lastRefusal()));
    dueNanos = countedNanos;
  }

  void count(Announcement announcement, Transitions.Change change, long steadyNanos) {
    var cause = announcement.verdict().cause();
    if (wasClear) {
      counts = counts.plus(StopCounts.clearFor(Nanos.toSeconds(steadyNanos - countedNanos)));
    }
    if (change == Transitions.Change.LATCHED_STOP) {
      counts = counts.plus(StopCounts.ONE_LATCHED_STOP);
    } else if (wasClear && cause.filter(stop -> stop.reason() != Reason.SHUTDOWN).isPresent()) {
      counts = counts.plus(StopCounts.ONE_PASSING_STOP);
    } else if (cause.isEmpty() && announcement.caution() && !wasCautious) {
      counts = counts.plus(StopCounts.ONE_CAUTION);
    }
    wasClear = cause.isEmpty();
    wasCautious = announcement.caution();
    countedNanos = steadyNanos;
    if (change == Transitions.Change.LATCHED_STOP
        || steadyNanos - savedNanos >= SAVE_PERIOD_NANOS) {
      save();
    }
  }

  /** The summary of what was last counted: five times a second, and at once after an answer. */
  Optional<Message> ifDue(Message status, Optional<Path> lastBag) {
    if (countedNanos - dueNanos < 0) {
      return Optional.empty();
    }
    dueNanos = countedNanos + PERIOD_NANOS;
    Message.Builder summary =
        Message.builder(Output.SUMMARY.type())
            .set("shadow", shadowCounts.isPresent())
            .set("verdict", status)
            .set("caution", wasCautious)
            .set("clear_seconds", counts.clearSeconds())
            .set("latched_stops", counts.latchedStops())
            .set("passing_stops", counts.passingStops())
            .set("cautions", counts.cautions())
            .set("last_bag", lastBag.map(Path::toString).orElse(""));
    answered.forEach(
        (request, last) ->
            summary
                .set(request.countField(), last.count())
                .set(request.refusalField(), last.lastRefusal().orElse("")));
    return Optional.of(summary.build());
  }

  private void save() {
    savedNanos = countedNanos;
    shadowCounts.ifPresent(file -> file.save(counts));
  }

  @Override
  public void close() {
    save();
    shadowCounts.ifPresent(ShadowCountsFile::close);
  }
}
