package io.diflo.node.live;

import io.diflo.node.output.Output;
import io.diflo.node.output.OutputMessages;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Publishes the stop while the model loads. It claims the node's name, and repeats the stop until a
 * {@link Node} takes over. It keeps the name until it is closed, so it must outlive that node. In
 * shadow mode it only claims the name.
 */
public final class StartupStop implements AutoCloseable {
  private final Transport transport;
  private final Node.Settings settings;
  private final LatchFile latchFile;
  private final Optional<Publisher> stops;
  private final ScheduledExecutorService heartbeat =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "diflo-startup"));

  /**
   * Returns once the first stop is out.
   *
   * @throws io.diflo.msgs.error.BadInputException if a latch could not be kept, or a node of this
   *     name is running, whose robot then hears nothing of this one
   */
  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, the silence is a stop too.
  public StartupStop(Transport transport, Node.Settings settings) {
    this.transport = transport;
    this.settings = settings;
    latchFile =
        new LatchFile(settings.parameters().stateFolder(), settings.domainId(), settings.name());
    try {
      String topic = settings.names().topic(Output.SAFETY_STOP.topicOf("~"));
      stops =
          settings.parameters().shadow()
              ? Optional.empty()
              : Optional.of(transport.publisher(topic, Output.SAFETY_STOP.type(), Qos.LATCHED));
      repeat();
    } catch (RuntimeException e) {
      latchFile.close();
      throw e;
    }
    long periodNanos = Watchdog.HEARTBEAT_NANOS;
    heartbeat.scheduleWithFixedDelay(this::repeat, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
  }

  private synchronized void repeat() {
    if (!heartbeat.isShutdown()) {
      stops.ifPresent(publisher -> publisher.publish(OutputMessages.safetyStop(true)));
    }
  }

  Transport transport() {
    return transport;
  }

  Node.Settings settings() {
    return settings;
  }

  /** Empty in shadow mode, which must neither leave a latch nor release a real one. */
  Optional<LatchFile> latchFile() {
    return settings.parameters().shadow() ? Optional.empty() : Optional.of(latchFile);
  }

  /**
   * Ends the heartbeat, and hands over the publisher. A second one would leave this one's last stop
   * for late subscribers to find.
   */
  synchronized Optional<Publisher> handOver() {
    heartbeat.shutdown();
    return stops;
  }

  @Override
  public void close() {
    handOver();
    latchFile.close();
  }
}
