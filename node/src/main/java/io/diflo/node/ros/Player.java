package io.diflo.node.ros;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes a recording at the pace at which it was recorded, on the caller's thread. */
public final class Player {
  private static final Logger LOG = LoggerFactory.getLogger(Player.class);

  /**
   * The most that a writer can offer, so that every kind of reader matches: those of /tf_static ask
   * for latching. The depth is modest because that many messages stay in memory, images included.
   */
  private static final Qos OFFER = new Qos(true, true, 64);

  /** A writer can see a reader before the reader sees it, which loses what is sent meanwhile. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private static final Pattern NODE_CONTROL =
      Pattern.compile("(.*)/(safety_stop|caution|summary|reset|override)");

  private static final String CLOCK_TOPIC = "/clock";
  private static final MessageType CLOCK = BuiltInTypes.get("rosgraph_msgs/Clock");
  private static final Duration CLOCK_PERIOD = Duration.ofMillis(10);

  private static final Duration POLL_PERIOD = Duration.ofMillis(10);
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(5);

  /**
   * How to play.
   *
   * @param speed seconds of recording for each second of playing, above 0
   * @param discoveryWait how long to wait for a first subscriber before starting without one
   * @param clock whether to publish the recording's time on /clock, unless it holds that topic
   */
  public record Options(double speed, Duration discoveryWait, boolean clock) {
    public Options(double speed, Duration discoveryWait) {
      this(speed, discoveryWait, false);
    }

    public Options {
      if (!(speed > 0)) {
        throw new BadInputException("the speed must be above 0, not " + speed);
      }
    }
  }

  private final Map<String, Publisher> publishers;
  private final Optional<Publisher> clock;
  private final double speed;
  private final Set<String> topicsWithDamage = new HashSet<>();

  // The first message ties the recording's clock to ours.
  private boolean started;
  private long firstRecordedNanos;
  private long firstPlayedNanos;
  private long nextClockNanos;

  private Player(Map<String, Publisher> publishers, Optional<Publisher> clock, double speed) {
    this.clock = clock;
    this.publishers = publishers;
    this.speed = speed;
  }

  /**
   * Plays every topic that can be published, with its bytes unchanged, except a diflo node's stop,
   * caution, summary, reset and override. It logs those that it skips. Returns when reliable
   * readers have it all, or early if the thread is interrupted; the interrupt stays set.
   *
   * @throws BadInputException if no topic can be published
   */
  public static void play(Recording recording, Transport transport, Options options) {
    Map<String, Publisher> publishers = advertise(recording, transport);
    Optional<Publisher> clock =
        options.clock() && !publishers.containsKey(CLOCK_TOPIC)
            ? Optional.of(transport.publisher(CLOCK_TOPIC, CLOCK, Qos.RELIABLE))
            : Optional.empty();
    Player player = new Player(publishers, clock, options.speed());
    try {
      player.awaitSubscribers(options.discoveryWait());
      recording.read(player.publishers.keySet(), player::publishWhenDue);
      player.flush();
    } catch (RuntimeException e) {
      // An interrupt arrives as our own cancellation, or as a failure of the file that it closed.
      if (!Thread.currentThread().isInterrupted()) {
        throw e;
      }
    }
  }

  private static Map<String, Publisher> advertise(Recording recording, Transport transport) {
    Map<String, Publisher> publishers = new HashMap<>();
    for (Topic topic : recording.topics()) {
      if (topic.type().isEmpty()) {
        LOG.warn("Skipping {}: there is no definition of {}", topic.name(), topic.typeName());
        continue;
      }
      if (isNodeControl(topic, recording)) {
        LOG.warn("Skipping {}: a recorded verdict or request must not reach a robot", topic.name());
        continue;
      }
      try {
        publishers.put(topic.name(), transport.publisher(topic.name(), topic.type().get(), OFFER));
      } catch (BadInputException e) {
        LOG.warn("Skipping {}: {}", topic.name(), e.getMessage());
      }
    }
    if (publishers.isEmpty()) {
      throw new BadInputException(recording.name() + " has no topic that can be published");
    }
    return publishers;
  }

  /** Whether this is such a topic of {@code /diflo}, or of a node with a status. */
  private static boolean isNodeControl(Topic topic, Recording recording) {
    Matcher control = NODE_CONTROL.matcher(topic.name());
    if (!control.matches()) {
      return false;
    }
    String node = control.group(1);
    return node.endsWith("/diflo")
        || recording.topics().stream()
            .anyMatch(
                t -> t.name().equals(node + "/status") && t.typeName().startsWith("diflo_msgs/"));
  }

  private void awaitSubscribers(Duration patience) {
    long startNanos = System.nanoTime();
    while (since(startNanos).compareTo(patience) < 0) {
      if (publishers.values().stream().anyMatch(publisher -> publisher.subscribers() > 0)) {
        sleep(System.nanoTime(), SETTLING.toNanos());
        return;
      }
      sleep(System.nanoTime(), POLL_PERIOD.toNanos());
    }
    if (!patience.isZero()) {
      LOG.warn("Nobody has subscribed yet; playing anyway");
    }
  }

  private void publishWhenDue(Delivery delivery) {
    if (!started) {
      started = true;
      firstRecordedNanos = delivery.receivedNanos();
      firstPlayedNanos = System.nanoTime();
    }
    long recordedNanos = delivery.receivedNanos() - firstRecordedNanos;
    clock.ifPresent(publisher -> tickUntil(recordedNanos, publisher));
    sleepUntil(recordedNanos);
    try {
      Objects.requireNonNull(publishers.get(delivery.topic())).publish(delivery.cdr());
    } catch (MalformedMessageException e) {
      if (topicsWithDamage.add(delivery.topic())) {
        LOG.warn("Skipping damaged messages: {}", e.getMessage());
      }
    }
  }

  /** Ticks at a steady rate of our own time, through the recording's pauses as well. */
  private void tickUntil(long recordedNanos, Publisher publisher) {
    while (nextClockNanos <= recordedNanos) {
      sleepUntil(nextClockNanos);
      Duration now = Duration.ofNanos(firstRecordedNanos + nextClockNanos);
      publisher.publish(
          Message.builder(CLOCK)
              .set("clock.sec", now.getSeconds())
              .set("clock.nanosec", now.getNano())
              .build());
      nextClockNanos = (long) (nextClockNanos + Math.ceil(CLOCK_PERIOD.toNanos() * speed));
    }
  }

  /** Counts from the first message rather than the last, so that delays do not add up. */
  private void sleepUntil(long recordedNanos) {
    sleep(firstPlayedNanos, (long) (recordedNanos / speed));
  }

  private void flush() {
    long startNanos = System.nanoTime();
    for (Publisher publisher : publishers.values()) {
      publisher.flush(FLUSH_TIMEOUT.minus(since(startNanos)));
    }
  }

  /** Parks, because {@link Thread#sleep} rounds to milliseconds and 1 kHz would come in bursts. */
  private static void sleep(long fromNanos, long forNanos) {
    while (!Thread.currentThread().isInterrupted()) {
      long leftNanos = forNanos - (System.nanoTime() - fromNanos);
      if (leftNanos <= 0) {
        return;
      }
      LockSupport.parkNanos(leftNanos);
    }
    throw new CancellationException();
  }

  private static Duration since(long startNanos) {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
