package io.diflo.node.live;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.node.monitor.StopPolicy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Announces verdicts, one at a time. The monitor's thread announces its own, since waking another
 * would delay them. The watchdog's thread repeats the last one, and says "clear" only while that is
 * fresh. It waits for its clock and for an announcement under way, and never for the model, so a
 * model that hangs cannot keep a robot moving.
 */
final class Watchdog implements AutoCloseable {
  static final long HEARTBEAT_NANOS = Duration.ofMillis(50).toNanos();

  private final StopPolicy.Limits limits;
  private final Clocks clocks;
  private final Consumer<Announcement> announcer;
  private final Thread thread = new Thread(this::watch, "diflo-watchdog");
  private volatile @Nullable Throwable failure;

  /** A latched overrun, which holds here until the monitor's thread has taken it over. */
  private volatile Optional<Stop> latchedOverrun = Optional.empty();

  // These are guarded by this object's lock.
  private Announcement latest;
  private long announcedNanos;
  private boolean hasEnded;

  /** The reason last announced, or empty for the all-clear. */
  private Optional<Reason> announced = Optional.empty();

  /** Starts to announce {@code first}, which must be a stop. */
  Watchdog(
      Announcement first,
      StopPolicy.Limits limits,
      Clocks clocks,
      Consumer<Announcement> announcer) {
    this.latest = first;
    this.limits = limits;
    this.clocks = clocks;
    this.announcer = announcer;
    announce(first);
    thread.setDaemon(true);
    thread.start();
  }

  /** Announces it before returning, unless it only confirms the last announcement. */
  synchronized void submit(Announcement announcement) {
    boolean wasStopped = announced.isPresent();
    latest = announcement;
    consider(announcement.isNews());
    if (wasStopped && announced.isEmpty()) {
      // An all-clear may expire before the heartbeat that the thread is waiting for.
      LockSupport.unpark(thread);
    }
  }

  /** The stop for a verdict that is too old by now. Any thread may ask. */
  Optional<Stop> overrunSince(long asOfNanos) {
    return overrunAt(clocks.steadyNanos(), asOfNanos);
  }

  /** The monitor must hear of this stop, and no all-clear goes out until it has. */
  Optional<Stop> latchedOverrun() {
    return latchedOverrun;
  }

  /**
   * False once closed.
   *
   * @throws IllegalStateException if an announcement failed, which ends all announcements
   */
  boolean isWatching() {
    boolean alive = thread.isAlive();
    if (failure != null) {
      throw new IllegalStateException("cannot announce verdicts: " + failure, failure);
    }
    return alive;
  }

  /** Returns once a {@code shutdown} stop has been announced as the last verdict. */
  @Override
  public void close() {
    thread.interrupt();
    boolean interrupted = Thread.interrupted();
    try {
      thread.join();
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void watch() {
    try {
      while (!Thread.interrupted()) {
        consider(false);
        LockSupport.parkNanos(nanosUntilDue());
      }
    } finally {
      end();
    }
  }

  private synchronized void consider(boolean isNews) {
    if (hasEnded || failure != null) {
      return;
    }
    try {
      long nowNanos = clocks.steadyNanos();
      Announcement verdict = verdictAt(nowNanos);
      boolean changed = !verdict.stop().map(Stop::reason).equals(announced);
      if (changed || isNews || nowNanos - announcedNanos >= HEARTBEAT_NANOS) {
        announce(verdict);
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      thread.interrupt();
    }
  }

  /** The latest announcement, or an overrun in the place of an all-clear that is too old. */
  private Announcement verdictAt(long nowNanos) {
    if (latest.stop().isEmpty()) {
      Optional<Stop> overrun = latchedOverrun.or(() -> overrunAt(nowNanos, latest.asOfNanos()));
      latchedOverrun = overrun.filter(Stop::latched);
      return overrun.map(latest::with).orElse(latest);
    }
    if (latest.stop().get().latched()) {
      latchedOverrun = Optional.empty();
    }
    return latest;
  }

  private synchronized void end() {
    hasEnded = true;
    announce(
        latest.with(
            failure == null
                ? new Stop(Reason.SHUTDOWN, "the node has ended")
                : new Stop(Reason.INTERNAL_ERROR, "cannot announce verdicts: " + failure)));
  }

  private Optional<Stop> overrunAt(long nowNanos, long asOfNanos) {
    return StopPolicy.overrun(limits, nowNanos - asOfNanos);
  }

  private synchronized long nanosUntilDue() {
    long nowNanos = clocks.steadyNanos();
    long heartbeat = announcedNanos + HEARTBEAT_NANOS - nowNanos;
    long expiry = latest.asOfNanos() + limits.maxVerdictAge().toNanos() - nowNanos;
    return announced.isEmpty() ? Math.min(heartbeat, expiry) : heartbeat;
  }

  private void announce(Announcement verdict) {
    announcedNanos = clocks.steadyNanos();
    announced = verdict.stop().map(Stop::reason);
    announcer.accept(verdict);
  }
}
