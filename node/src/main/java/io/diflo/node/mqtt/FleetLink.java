package io.diflo.node.mqtt;

import io.diflo.model.folder.Model;
import io.diflo.node.live.Node;
import io.diflo.node.monitor.Assessment;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a fleet's MQTT broker what the node has decided, from a thread of its own. It subscribes to
 * nothing and hands nothing back, so no message from the broker can touch a stop.
 */
public final class FleetLink implements Node.Listener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FleetLink.class);
  private static final Duration POLL = Duration.ofMillis(50);

  private final RobotId robot;
  private final FleetMessages messages;
  private final Reconnector reconnector;

  // A newer offer takes the place of an older, but an all-clear not that of an unsent stop.
  private final AtomicReference<@Nullable TimedVerdict> newest = new AtomicReference<>();
  private final AtomicReference<@Nullable TimedVerdict> unsentStop = new AtomicReference<>();
  private final Semaphore offered = new Semaphore(0);

  private FleetLink(Broker broker, RobotId robot, Model model) {
    this.robot = robot;
    long session = new SecureRandom().nextLong();
    messages = new FleetMessages(model, session);
    var will = new Connection.Will(FleetTopic.VERDICT.of(robot), messages.will());
    reconnector = new Reconnector(broker, session, Optional.of(will), this::report);
  }

  /** Returns at once, and keeps trying to reach the broker until it is closed. */
  public static FleetLink open(Broker broker, RobotId robot, Model model) {
    LOG.info("Reporting to {} on {}", broker, FleetTopic.VERDICT.of(robot));
    FleetLink link = new FleetLink(broker, robot, model);
    link.reconnector.start();
    return link;
  }

  /** Takes each verdict that the node announces, heartbeats too. Takes no lock and never throws. */
  @Override
  public void accept(Assessment assessment) {
    TimedVerdict offer = TimedVerdict.now(assessment);
    newest.set(offer);
    if (assessment.stop().isPresent()) {
      unsentStop.set(offer);
    }
    if (offered.availablePermits() == 0) {
      offered.release();
    }
  }

  @Override
  public boolean readsPredictions() {
    return true;
  }

  private void report(Connection connection) throws MqttException, InterruptedException {
    Outbox outbox = new Outbox(connection, robot, messages);
    unsentStop.set(null);
    while (!reconnector.isClosing()) {
      sendNews(outbox);
      connection.requireOpen();
      offered.tryAcquire(POLL.toNanos(), TimeUnit.NANOSECONDS);
    }
    sendNews(outbox);
  }

  private void sendNews(Outbox outbox) throws MqttException {
    TimedVerdict stop = unsentStop.getAndSet(null);
    if (stop != null) {
      outbox.send(stop);
    }
    TimedVerdict latest = newest.get();
    if (latest == null || !outbox.isDue(latest)) {
      return;
    }
    if (latest.reason().isEmpty()) {
      outbox.prepareForClear(latest);
      // That was a wait, in which the node may have said something else.
      latest = Objects.requireNonNullElse(unsentStop.getAndSet(null), newest.get());
    }
    outbox.send(latest);
  }

  /** Waits up to a second for the last verdict to reach the broker. Failing that, the will does. */
  @Override
  public void close() {
    reconnector.close();
  }
}
