package io.diflo.node.mqtt;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that runs a session with a broker, and reconnects whenever it fails. Paho's own
 * reconnection would not do: it gives up on a broker that is absent at first.
 */
final class Reconnector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Reconnector.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

  /** The work on one connection. It returns soon after {@link #isClosing} turns true. */
  interface Session {
    void run(Connection connection) throws MqttException, InterruptedException;
  }

  private final Broker broker;
  private final String clientId;
  private final Optional<Connection.Will> will;
  private final Session work;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final CountDownLatch attempted = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "diflo-mqtt");
  private volatile Optional<String> trouble = Optional.of("connecting");

  /** A broker drops a client when another comes with the same id, so {@code session} is random. */
  Reconnector(Broker broker, long session, Optional<Connection.Will> will, Session work) {
    this.broker = broker;
    this.clientId = "diflo%016x".formatted(session);
    this.will = will;
    this.work = work;
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** Why there is no connection, if there is none. */
  Optional<String> trouble() {
    return trouble;
  }

  void awaitFirstAttempt() throws InterruptedException {
    attempted.await();
  }

  boolean isClosing() {
    return closing.getCount() == 0;
  }

  /** Returns true after {@code time}, or false as soon as this is closing. */
  boolean pause(Duration time) throws InterruptedException {
    return !closing.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void run() {
    try {
      do {
        connect();
      } while (pause(PAUSE));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void connect() throws InterruptedException {
    try (Connection connection = Connection.open(broker, clientId, will)) {
      trouble = Optional.empty();
      attempted.countDown();
      LOG.info("Connected to {}", broker);
      work.run(connection);
      connection.leave();
    } catch (IOException | MqttException | RuntimeException e) {
      Optional<String> cause = Optional.of(describe(e));
      if (!cause.equals(trouble) && !isClosing()) {
        LOG.warn("No link to {}, trying again every second: {}", broker, cause.get());
      }
      trouble = cause;
      attempted.countDown();
    }
  }

  private static String describe(Exception e) {
    if (!(e instanceof MqttException)) {
      return e.toString();
    }
    if (e.getCause() instanceof EOFException) {
      return "the broker hung up, as it does when it ends or refuses a topic or a retained message;"
          + " its log says which";
    }
    return e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause());
  }

  /** Gives the session a second to end, even on a thread that a signal has interrupted. */
  @Override
  public void close() {
    closing.countDown();
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(CLOSE_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
