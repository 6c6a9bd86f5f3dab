package io.diflo.node.live;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.node.monitor.StopPolicy;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that announces verdicts. It says "clear" only while it holds a fresh clear
 * verdict, and waits on nothing but its own clock, so a model that hangs cannot keep a robot
 * moving.
 */
final class Watchdog implements AutoCloseable {
  static final long HEARTBEAT_NANOS = Duration.ofMillis(50).toNanos();

  private final Queue<Announcement> queue = new ConcurrentLinkedQueue<>();
  private final StopPolicy.Limits limits;
  private final Clocks clocks;
  private final Consumer<Announcement> announcer;
  private final Thread thread = new Thread(this::watch, "diflo-watchdog");
  private volatile @Nullable Throwable failure;

  /** A latched overrun, which holds here until the monitor's thread has taken it over. */
  private volatile Optional<Stop> latchedOverrun = Optional.empty();

  /** The reason last announced, or empty for the all-clear. Only the watchdog's thread sets it. */
  private volatile Optional<Reason> announced = Optional.empty();

  // These belong to the watchdog's thread.
  private Announcement latest;
  private long announcedNanos;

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

    thread.setDaemon(true);
    thread.start();
  }

  /** An all-clear that only confirms the announced one can wait until that is due to expire. */
  void submit(Announcement announcement) {
    queue.add(announcement);
    if (announcement.isNews() || announcement.stop().isPresent() || announced.isPresent()) {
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
    Stop last = new Stop(Reason.SHUTDOWN, "the node has ended");
    try {
      announce(latest);
      while (true) {
        consider(next());
      }
    } catch (InterruptedException closed) {
      // A stop that was raised just before the end is still worth hearing.
      queue.stream()
          .filter(announcement -> announcement.stop().isPresent())
          .findFirst()
          .ifPresent(this::announce);
    } catch (RuntimeException | Error e) {
      failure = e;
      last = new Stop(Reason.INTERNAL_ERROR, "cannot announce verdicts: " + e);
    } finally {
      announce(latest.with(last));
    }
  }

  /** The next announcement, or null if it is time to look at the clock. */
  private @Nullable Announcement next() throws InterruptedException {
    if (queue.isEmpty()) {
      LockSupport.parkNanos(nanosUntilDue());
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return queue.poll();
  }

  private void consider(@Nullable Announcement announcement) {
    long nowNanos = clocks.steadyNanos();
    boolean isNews = announcement != null && announcement.isNews();
    latest = announcement == null ? latest : announcement;
    // Every stop is announced, but an all-clear only if nothing newer is known.
    while (latest.stop().isEmpty() && !queue.isEmpty()) {
      latest = queue.remove();
      isNews |= latest.isNews();
    }
    Announcement verdict = latest;
    if (latest.stop().isEmpty()) {
      Optional<Stop> overrun = latchedOverrun.or(() -> overrunAt(nowNanos, latest.asOfNanos()));
      latchedOverrun = overrun.filter(Stop::latched);
      verdict = overrun.map(latest::with).orElse(latest);
    } else if (latest.stop().get().latched()) {
      latchedOverrun = Optional.empty();
    }
    boolean changed = !verdict.stop().map(Stop::reason).equals(announced);
    if (changed || isNews || nowNanos - announcedNanos >= HEARTBEAT_NANOS) {
      announce(verdict);
    }
  }

  private Optional<Stop> overrunAt(long nowNanos, long asOfNanos) {
    return StopPolicy.overrun(limits, nowNanos - asOfNanos);
  }

  private long nanosUntilDue() {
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
