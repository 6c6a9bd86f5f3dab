package io.diflo.node.recorder;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.node.ros.Transport;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a {@link TopicRecorder} on a thread and a transport of its own, so that a node's monitor
 * never waits behind a large message that it does not read.
 */
public final class BackgroundRecorder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundRecorder.class);

  private final Transport transport;

  /** Takes {@code transport} over, and hands each message on {@code topics} to {@code sink}. */
  public BackgroundRecorder(
      Transport transport, InstalledTypes types, Set<String> topics, Consumer<Delivery> sink) {
    this.transport = transport;
    var recorder = new TopicRecorder(transport, types, topics);
    Thread thread = new Thread(() -> record(recorder, sink), "diflo-recorder");
    thread.setDaemon(true);
    thread.start();
  }

  private static void record(TopicRecorder recorder, Consumer<Delivery> sink) {
    try {
      recorder.record(ChronoUnit.FOREVER.getDuration(), sink);
    } catch (IllegalStateException transportClosed) {
      LOG.debug("No longer recording", transportClosed);
    }
  }

  @Override
  public void close() {
    transport.close();
  }
}
