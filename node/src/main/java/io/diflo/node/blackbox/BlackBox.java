package io.diflo.node.blackbox;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.node.audit.AuditEvent;
import io.diflo.node.monitor.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the last half minute of messages, and writes it to a bag when a stop latches. Any thread
 * may call it and none waits: a thread of its own holds the messages and goes to the disk.
 *
 * <p>Each bag is written twice: at once, since someone may be about to cut the robot's power, and
 * again with the seconds after the stop.
 */
public final class BlackBox implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BlackBox.class);

  /**
   * The longest averages and statistics have a time constant of 4 s. A replay starts them from
   * nothing, and after 30 s that is forgotten to under one part in a thousand.
   */
  private static final long BEFORE_NANOS = Nanos.of(30);

  private static final long AFTER_NANOS = Nanos.of(5);

  /** A stop is reported a moment after it began, once it has its blame. */
  private static final long KEPT_NANOS = BEFORE_NANOS + Nanos.of(2);

  private static final long POLL_NANOS = Nanos.of(0.1);
  private static final long CLOSE_MILLIS = 1500;
  private static final int MAX_WAITING_STOPS = 16;

  private record Incident(Path bag, BoxTime at) {
    boolean covers(BoxTime time) {
      return !time.isBefore(at, BEFORE_NANOS) && !isOverAt(time);
    }

    boolean isOverAt(BoxTime time) {
      return time.steadyNanos() - at.steadyNanos() > AFTER_NANOS;
    }
  }

  private final BagFolder folder;
  private final Supplier<BoxTime> clock;
  private final Consumer<AuditEvent> events;
  private final MessageLane core = new MessageLane();
  private final MessageLane further = new MessageLane();
  private final AtomicLong dropped = new AtomicLong();
  private final BlockingQueue<Incident> reported = new ArrayBlockingQueue<>(MAX_WAITING_STOPS);
  private final Thread thread = new Thread(this::run, "diflo-black-box");
  private volatile boolean closing;

  /** Oldest first. It belongs to the black box's thread. */
  private final Deque<Incident> unfinished = new ArrayDeque<>();

  /** {@code events} hears, on the black box's thread, what became of each bag. */
  public BlackBox(BagFolder folder, Supplier<BoxTime> clock, Consumer<AuditEvent> events) {
    this.folder = folder;
    this.clock = clock;
    this.events = events;
    thread.setDaemon(true);
    thread.start();
  }

  /** Keeps one of the model's inputs, or a verdict, as received now on {@code topic}. */
  public void record(String topic, Delivery message) {
    offer(core, topic, message);
  }

  /** Keeps a message that the model does not read, as received now. */
  public void recordFurther(Delivery message) {
    offer(further, message.topic(), message);
  }

  private void offer(MessageLane lane, String topic, Delivery message) {
    BoxTime now = clock.get();
    // In ROS, zero is no time: /clock has not arrived yet.
    if (now.rosNanos() > 0
        && !lane.offer(new MessageRing.Entry(topic, message.type(), message.cdr(), now))) {
      dropped.incrementAndGet();
    }
  }

  /**
   * Has a bag written around a stop that has just begun.
   *
   * @return where it will be; empty if the disk is too far behind
   */
  public Optional<Path> save(Reason reason, BoxTime at, Instant wallTime) {
    var incident = new Incident(folder.nextPath(wallTime, reason), at);
    return reported.offer(incident) ? Optional.of(incident.bag()) : Optional.empty();
  }

  private void run() {
    while (!closing) {
      LockSupport.parkNanos(POLL_NANOS);
      turn(false);
    }
    turn(true);
  }

  private void turn(boolean last) {
    BoxTime now = clock.get();
    List<Incident> fresh = new ArrayList<>();
    reported.drainTo(fresh);
    unfinished.addAll(fresh);
    BoxTime needed = unfinished.isEmpty() ? now : unfinished.getFirst().at();
    Predicate<BoxTime> tooOld = time -> time.isBefore(needed, KEPT_NANOS);
    core.update(tooOld);
    further.update(tooOld);
    while (!unfinished.isEmpty() && (last || unfinished.getFirst().isOverAt(now))) {
      Incident incident = unfinished.removeFirst();
      fresh.remove(incident);
      report(write(incident));
    }
    // Only the second writing is reported: it fails too, or it mends what the first lacked.
    fresh.forEach(this::write);
  }

  private AuditEvent write(Incident incident) {
    String name = incident.bag().toString();
    var times = new LongSummaryStatistics();
    try {
      folder.write(
          incident.bag(),
          core.usedBytes() + further.usedBytes(),
          bag -> {
            core.replay(
                incident::covers,
                message -> {
                  times.accept(message.receivedNanos());
                  bag.write(message);
                });
            further.replay(incident::covers, bag::write);
          });
    } catch (IOException | RuntimeException | LinkageError e) {
      // The compressor unpacks its native library on first use, which a full disk also prevents.
      return new AuditEvent.BagFailed(name, e.toString());
    }
    long beforeNanos = Math.max(0, incident.at().rosNanos() - times.getMin());
    return new AuditEvent.BagWritten(name, Nanos.toSeconds(beforeNanos), dropped.get());
  }

  private void report(AuditEvent outcome) {
    events.accept(outcome);
    if (outcome instanceof AuditEvent.BagFailed failed) {
      LOG.warn("Cannot write the black box's bag {}: {}", failed.bag(), failed.error());
    } else if (outcome instanceof AuditEvent.BagWritten written) {
      LOG.info("The black box has written {}", written.bag());
    }
  }

  /** Finishes the open bags with what there is, and waits a moment for that. */
  @Override
  public void close() {
    closing = true;
    LockSupport.unpark(thread);
    try {
      thread.join(CLOSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
