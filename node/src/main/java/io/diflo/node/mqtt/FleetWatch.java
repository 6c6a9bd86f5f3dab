package io.diflo.node.mqtt;

import com.google.protobuf.InvalidProtocolBufferException;
import io.diflo.msgs.fleet.Score;
import io.diflo.msgs.fleet.Verdict;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows every robot that reports to a broker. It publishes nothing. Any thread may use it. */
public final class FleetWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FleetWatch.class);
  private static final Duration POLL = Duration.ofMillis(100);

  private final Map<String, RobotTracker> robots = new TreeMap<>();
  private final Set<String> expected;
  private final Reconnector reconnector;

  private FleetWatch(Broker broker, Set<String> expected) {
    this.expected = Set.copyOf(expected);
    expected.forEach(name -> robots.put(name, new RobotTracker(name)));
    reconnector =
        new Reconnector(broker, new SecureRandom().nextLong(), Optional.empty(), this::listen);
  }

  /**
   * Returns at once, and keeps trying to reach the broker until it is closed.
   *
   * @param expected robots that count as stopped until they are heard of
   */
  public static FleetWatch open(Broker broker, Set<String> expected) {
    FleetWatch watch = new FleetWatch(broker, expected);
    watch.reconnector.start();
    return watch;
  }

  /**
   * Every robot that is expected or has been heard of, by name. Without a broker they all fall
   * silent.
   */
  public synchronized List<RobotStatus> robots() {
    RobotTracker.Time now = RobotTracker.Time.now();
    return robots.values().stream().map(robot -> robot.statusAt(now)).toList();
  }

  /** Why there is no connection, if there is none. */
  public Optional<String> trouble() {
    return reconnector.trouble();
  }

  /** Waits until the first attempt to connect has succeeded or failed, which takes seconds. */
  public void awaitFirstAttempt() throws InterruptedException {
    reconnector.awaitFirstAttempt();
  }

  private void listen(Connection connection) throws MqttException, InterruptedException {
    connection.subscribe(FleetTopic.VERDICT.ofEveryRobot(), this::onVerdict);
    connection.subscribe(FleetTopic.SCORE.ofEveryRobot(), this::onScore);
    while (reconnector.pause(POLL)) {
      connection.requireOpen();
    }
  }

  private synchronized void onVerdict(String topic, MqttMessage message) {
    String name = FleetTopic.robotOf(topic);
    if (message.getPayload().length == 0) {
      // This is how MQTT deletes a retained message, and so how a robot is retired.
      robots.remove(name);
      if (expected.contains(name)) {
        robots.put(name, new RobotTracker(name));
      }
      return;
    }
    RobotTracker robot = robots.computeIfAbsent(name, RobotTracker::new);
    if (message.isRetained()) {
      robot.recall(verdictIn(message));
    } else {
      robot.hear(verdictIn(message), RobotTracker.Time.now());
    }
  }

  private static Verdict verdictIn(MqttMessage message) {
    try {
      return Verdict.parseFrom(message.getPayload());
    } catch (InvalidProtocolBufferException e) {
      return RobotTracker.stop("unreadable", "the message is no diflo.fleet.Verdict");
    }
  }

  private synchronized void onScore(String topic, MqttMessage message) {
    RobotTracker robot = robots.get(FleetTopic.robotOf(topic));
    try {
      if (robot != null && !message.isRetained()) {
        robot.hear(Score.parseFrom(message.getPayload()), RobotTracker.Time.now());
      }
    } catch (InvalidProtocolBufferException e) {
      LOG.debug("Passing over an unreadable score", e);
    }
  }

  @Override
  public void close() {
    reconnector.close();
  }
}
