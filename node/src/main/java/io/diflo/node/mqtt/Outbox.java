package io.diflo.node.mqtt;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.ScoredWindow;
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

  /** A healthy node announces a verdict every 50 ms. */
  private static final long MAX_CLEAR_AGE_NANOS = Duration.ofMillis(250).toNanos();

  private final Connection connection;
  private final RobotId robot;
  private final FleetMessages messages;
  private Optional<TimedVerdict> told = Optional.empty();
  private Optional<TimedVerdict> scored = Optional.empty();
  private Optional<TimedVerdict> predicted = Optional.empty();
  private boolean holdsPlaceholder;

  Outbox(Connection connection, RobotId robot, FleetMessages messages) {
    this.connection = connection;
    this.robot = robot;
    this.messages = messages;
  }

  /** Sends the newest verdict, and its score and prediction, as far as they are due. */
  void send(TimedVerdict offer) throws MqttException {
    Optional<Reason> reason = offer.reason();
    boolean repeats =
        told.filter(last -> last.reason().equals(reason) && last.blame().equals(offer.blame()))
            .isPresent();
    if (repeats && !isDue(told, offer, HEARTBEAT_NANOS)) {
      return;
    }
    if (reason.isPresent()) {
      var stop = messages.stop(offer, offer.assessment().stop().orElseThrow());
      connection.publish(FleetTopic.VERDICT.of(robot), stop, Connection.Qos.AT_LEAST_ONCE, true);
      holdsPlaceholder = false;
    } else if (!sendClear(offer)) {
      return;
    }
    told = Optional.of(offer);
    Optional<ScoredWindow> reading = offer.assessment().reading();
    if (reading.isPresent()
        && !scored.flatMap(last -> last.assessment().reading()).equals(reading)) {
      sendReading(offer, reading.get());
    }
  }

  /**
   * An all-clear is never retained: a broker that crashed would bring it back from its disk, with
   * no will after it. It goes at QoS 2, so that a broker that finds one in its socket after a stall
   * has no PUBREL for it, and drops it.
   */
  private boolean sendClear(TimedVerdict offer) throws MqttException {
    String topic = FleetTopic.VERDICT.of(robot);
    if (System.nanoTime() - offer.steadyNanos() > MAX_CLEAR_AGE_NANOS) {
      return false;
    }
    if (!holdsPlaceholder) {
      connection.publish(topic, messages.unknown(offer), Connection.Qos.AT_LEAST_ONCE, true);
      holdsPlaceholder = true;
      // A stop may have come during that wait, so the all-clear is left to the next turn.
      return false;
    }
    connection.publish(topic, messages.clear(offer), Connection.Qos.EXACTLY_ONCE, false);
    return true;
  }

  private void sendReading(TimedVerdict offer, ScoredWindow reading) throws MqttException {
    var qos = Connection.Qos.AT_MOST_ONCE;
    connection.publish(FleetTopic.SCORE.of(robot), messages.score(offer, reading), qos, false);
    scored = Optional.of(offer);
    if (isDue(predicted, offer, PREDICTION_INTERVAL_NANOS)) {
      var prediction = messages.prediction(offer, reading);
      connection.publish(FleetTopic.PREDICTION.of(robot), prediction, qos, false);
      predicted = Optional.of(offer);
    }
  }

  private static boolean isDue(
      Optional<TimedVerdict> last, TimedVerdict offer, long intervalNanos) {
    return last.isEmpty() || offer.steadyNanos() - last.get().steadyNanos() >= intervalNanos;
  }
}
