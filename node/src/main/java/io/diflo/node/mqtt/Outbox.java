package io.diflo.node.mqtt;

import com.google.protobuf.Empty;
import io.diflo.msgs.fleet.Verdict;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.paho.client.mqttv3.MqttException;

/**
 * Decides what goes out on one connection, and how. One message is under way at a time, so a slow
 * broker gets fewer of them and never a backlog.
 */
final class Outbox {
  private static final long HEARTBEAT_NANOS = Duration.ofMillis(200).toNanos();
  private static final long PREDICTION_INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

  /** Retaining costs a broker more than passing on, and hosted ones limit its rate. */
  private static final long RETAIN_INTERVAL_NANOS = Duration.ofSeconds(2).toNanos();

  /** A healthy node announces a verdict every 50 ms. */
  private static final long MAX_CLEAR_AGE_NANOS = Duration.ofMillis(250).toNanos();

  private final Connection connection;
  private final RobotId robot;
  private final FleetMessages messages;
  private Optional<TimedVerdict> told = Optional.empty();
  private Optional<TimedVerdict> scored = Optional.empty();
  private Optional<TimedVerdict> predicted = Optional.empty();
  private Optional<TimedVerdict> retainedStop = Optional.empty();
  private boolean holdsPlaceholder;

  Outbox(Connection connection, RobotId robot, FleetMessages messages) {
    this.connection = connection;
    this.robot = robot;
    this.messages = messages;
  }

  /** Whether a verdict is news or a heartbeat is due. A stale all-clear never is. */
  boolean isDue(TimedVerdict offer) {
    if (offer.reason().isEmpty() && System.nanoTime() - offer.steadyNanos() > MAX_CLEAR_AGE_NANOS) {
      return false;
    }
    return !repeats(told, offer, HEARTBEAT_NANOS);
  }

  /**
   * Must come just before each all-clear. A broker that stalls passes on what it finds in its
   * socket when it wakes, however old. So it must first answer a ping, and only then gets the
   * all-clear. QoS 2 has the same two steps, but not every broker has QoS 2.
   */
  void prepareForClear(TimedVerdict offer) throws MqttException {
    var qos = Connection.Qos.AT_LEAST_ONCE;
    if (!holdsPlaceholder) {
      connection.publish(FleetTopic.VERDICT.of(robot), messages.unknown(offer), qos, true);
      holdsPlaceholder = true;
      retainedStop = Optional.empty();
    }
    connection.publish(FleetTopic.PING.of(robot), Empty.getDefaultInstance(), qos, false);
  }

  /**
   * Sends a verdict, and its score and prediction, as far as they are due. An all-clear is never
   * retained: a broker that crashed would bring it back from its disk, with no will after it.
   */
  void send(TimedVerdict offer) throws MqttException {
    if (!isDue(offer)) {
      return;
    }
    Optional<Stop> stop = offer.assessment().stop();
    boolean retain = stop.isPresent() && !repeats(retainedStop, offer, RETAIN_INTERVAL_NANOS);
    Verdict verdict = stop.isPresent() ? messages.stop(offer, stop.get()) : messages.clear(offer);
    connection.publish(FleetTopic.VERDICT.of(robot), verdict, Connection.Qos.AT_LEAST_ONCE, retain);
    if (retain) {
      retainedStop = Optional.of(offer);
      holdsPlaceholder = false;
    }
    told = Optional.of(offer);
    Optional<ScoredWindow> reading = offer.assessment().reading();
    if (reading.isPresent()
        && !scored.flatMap(last -> last.assessment().reading()).equals(reading)) {
      sendReading(offer, reading.get());
    }
  }

  private void sendReading(TimedVerdict offer, ScoredWindow reading) throws MqttException {
    var qos = Connection.Qos.AT_MOST_ONCE;
    connection.publish(FleetTopic.SCORE.of(robot), messages.score(offer, reading), qos, false);
    scored = Optional.of(offer);
    if (hasLapsed(predicted, offer, PREDICTION_INTERVAL_NANOS)) {
      var prediction = messages.prediction(offer, reading);
      connection.publish(FleetTopic.PREDICTION.of(robot), prediction, qos, false);
      predicted = Optional.of(offer);
    }
  }

  private static boolean repeats(
      Optional<TimedVerdict> last, TimedVerdict offer, long withinNanos) {
    return last.filter(offer::saysTheSameAs).isPresent() && !hasLapsed(last, offer, withinNanos);
  }

  private static boolean hasLapsed(
      Optional<TimedVerdict> last, TimedVerdict offer, long intervalNanos) {
    return last.isEmpty() || offer.steadyNanos() - last.get().steadyNanos() >= intervalNanos;
  }
}
