package io.diflo.node.live;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs changes of verdict from a thread of its own, since a full pipe would block the watchdog. */
final class VerdictLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final int MAX_WAITING_LINES = 100;

  /** A detail can change with every tick, as a number in it does. */
  private static final long DETAIL_INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

  private final ExecutorService writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING_LINES),
          VerdictLog::daemon,
          new ThreadPoolExecutor.DiscardOldestPolicy());

  private Optional<Announcement> logged = Optional.empty();
  private long loggedNanos;
  private Optional<String> refusedReset = Optional.empty();
  private Optional<String> refusedOverride = Optional.empty();
  private Optional<String> caution = Optional.empty();

  void note(Announcement announcement, long nowNanos) {
    if (logged.filter(old -> !isWorthLogging(old, announcement, nowNanos)).isEmpty()) {
      logged = Optional.of(announcement);
      loggedNanos = nowNanos;
      writer.execute(() -> write(announcement));
    }
    SafetyVerdict requests = announcement.verdict();
    refusedReset = warnIfNew("Reset refused: ", refusedReset, requests.refusedReset());
    refusedOverride = warnIfNew("Override refused: ", refusedOverride, requests.refusedOverride());
    caution = warnIfNew("The ", caution, announcement.caution());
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
      writer.execute(() -> LOG.warn("{}{}", prefix, text.get()));
    }
    return text;
  }

  private static void write(Announcement announcement) {
    boolean routine =
        announcement.verdict().cause().stream()
            .allMatch(
                stop -> stop.reason() == Reason.WARMING_UP || stop.reason() == Reason.SHUTDOWN);
    LOG.atLevel(routine ? Level.INFO : Level.WARN).log("{}", announcement.verdict().summary());
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "diflo-log");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void close() {
    writer.shutdown();
    try {
      writer.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
