package io.diflo.node.live;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that announces verdicts. It says "clear" only while it holds a fresh clear
 * verdict, and waits on nothing but its own clock, so a model that hangs cannot keep a robot
 * moving.
 */
final class Watchdog implements AutoCloseable {
  static final long HEARTBEAT_NANOS = Duration.ofMillis(50).toNanos();

  private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
  private final Duration maxAge;
  private final Stop overrun;
  private final Clocks clocks;
  private final Consumer<Report> announcer;
  private final Thread thread = new Thread(this::watch, "diflo-watchdog");
  private volatile @Nullable Throwable failure;

  // These belong to the watchdog's thread.
  private Report latest;
  private Optional<Reason> announced = Optional.empty();
  private long announcedNanos;

  /** Starts to announce {@code first}, which must be a stop. */
  Watchdog(Report first, Duration maxAge, Clocks clocks, Consumer<Report> announcer) {
    this.latest = first;
    this.maxAge = maxAge;
    this.clocks = clocks;
    this.announcer = announcer;
    overrun = new Stop(Reason.OVERRUN, "the last verdict is over " + maxAge.toMillis() + " ms old");
    thread.setDaemon(true);
    thread.start();
  }

  void submit(Report report) {
    reports.add(report);
  }

  /** The stop for a verdict that is too old by now. Any thread may ask. */
  Optional<Stop> overrunSince(long asOfNanos) {
    return overrunAt(clocks.steadyNanos(), asOfNanos);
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

  /** Returns once a {@code shutdown} stop has been announced as the last word. */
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
        consider(reports.poll(nanosUntilDue(), TimeUnit.NANOSECONDS));
      }
    } catch (InterruptedException closed) {
      // A stop that was raised just before the end is still worth hearing.
      reports.stream()
          .filter(report -> report.stop().isPresent())
          .findFirst()
          .ifPresent(this::announce);
    } catch (RuntimeException | Error e) {
      failure = e;
      last = new Stop(Reason.INTERNAL_ERROR, "cannot announce verdicts: " + e);
    } finally {
      announce(latest.with(last));
    }
  }

  private void consider(@Nullable Report report) {
    long nowNanos = clocks.steadyNanos();
    boolean isNews = report != null && report.isNews();
    latest = report == null ? latest : report;
    // Every stop is announced, but an all-clear only if nothing newer is known.
    while (latest.stop().isEmpty() && !reports.isEmpty()) {
      latest = reports.remove();
      isNews |= latest.isNews();
    }
    Report verdict =
        latest.stop().isPresent()
            ? latest
            : overrunAt(nowNanos, latest.asOfNanos()).map(latest::with).orElse(latest);
    boolean changed = !verdict.stop().map(Stop::reason).equals(announced);
    if (changed || isNews || nowNanos - announcedNanos >= HEARTBEAT_NANOS) {
      announce(verdict);
    }
  }

  private Optional<Stop> overrunAt(long nowNanos, long asOfNanos) {
    return nowNanos - asOfNanos >= maxAge.toNanos() ? Optional.of(overrun) : Optional.empty();
  }

  private long nanosUntilDue() {
    long nowNanos = clocks.steadyNanos();
    long heartbeat = announcedNanos + HEARTBEAT_NANOS - nowNanos;
    long expiry = latest.asOfNanos() + maxAge.toNanos() - nowNanos;
    return announced.isEmpty() ? Math.min(heartbeat, expiry) : heartbeat;
  }

  private void announce(Report verdict) {
    announcedNanos = clocks.steadyNanos();
    announced = verdict.stop().map(Stop::reason);
    announcer.accept(verdict);
  }
}
