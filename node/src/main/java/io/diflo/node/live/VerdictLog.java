package io.diflo.node.live;

import io.diflo.node.audit.BackgroundWriter;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs changes of verdict from a thread of its own, since a full pipe would block the watchdog. */
final class VerdictLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  /** A detail can change with every tick, as a number in it does. */
  private static final long DETAIL_INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

  private final BackgroundWriter writer = new BackgroundWriter("diflo-log");
  private final boolean shadow;

  private Optional<Announcement> logged = Optional.empty();
  private long loggedNanos;
  private Optional<String> refusedReset = Optional.empty();
  private Optional<String> refusedOverride = Optional.empty();
  private Optional<String> warning = Optional.empty();

  VerdictLog(boolean shadow) {
    this.shadow = shadow;
  }

  void note(Announcement announcement, long nowNanos) {
    if (logged.filter(old -> !isWorthLogging(old, announcement, nowNanos)).isEmpty()) {
      logged = Optional.of(announcement);
      loggedNanos = nowNanos;
      writer.offer(() -> write(announcement));
    }
    SafetyVerdict requests = announcement.verdict();
    refusedReset = warnIfNew("Reset refused: ", refusedReset, requests.refusedReset());
    refusedOverride = warnIfNew("Override refused: ", refusedOverride, requests.refusedOverride());
    warning = warnIfNew("The ", warning, announcement.warning());
  }

  /** A refusal shows in the verdict, and is logged with that. */
  void note(Answer answer) {
    boolean endsAStop = logged.flatMap(last -> last.verdict().cause()).isPresent();
    if (answer.refusal().isEmpty() && endsAStop) {
      writer.offer(() -> LOG.info("The {} is granted", answer.request()));
    }
  }

  private boolean isWorthLogging(Announcement old, Announcement announcement, long nowNanos) {
    return !announcement.stop().map(Stop::reason).equals(old.stop().map(Stop::reason))
        || announcement.verdict().isOverridden() != old.verdict().isOverridden()
        || !announcement.stop().map(Stop::blame).equals(old.stop().map(Stop::blame))
        || (!announcement.stop().equals(old.stop())
            && nowNanos - loggedNanos >= DETAIL_INTERVAL_NANOS);
  }

  private Optional<String> warnIfNew(String prefix, Optional<String> old, Optional<String> text) {
    if (text.isPresent() && !text.equals(old)) {
      writer.offer(() -> LOG.warn("{}{}", prefix, text.get()));
    }
    return text;
  }

  private void write(Announcement announcement) {
    boolean routine =
        announcement.verdict().cause().stream()
            .allMatch(
                stop -> stop.reason() == Reason.WARMING_UP || stop.reason() == Reason.SHUTDOWN);
    LOG.atLevel(routine ? Level.INFO : Level.WARN).log("{}", announcement.summary(shadow));
  }

  @Override
  public void close() {
    writer.close();
  }
}
