package io.diflo.node.dds;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import java.time.Duration;
import java.util.UUID;

/** The DDS writer of one topic. It is thread-safe, as Cyclone is. */
final class CyclonePublisher implements Publisher {
  private final Participant participant;
  private final String topic;
  private final MessageType type;
  private final Pointer sertype;
  private final int writer;

  CyclonePublisher(Participant participant, String ddsName, MessageType type, Qos qos) {
    this.participant = participant;
    this.topic = WireNames.rosTopic(ddsName).orElse(ddsName);
    this.type = type;
    int ddsTopic = participant.createTopic(ddsName, type);
    sertype = findSertype(participant, type);
    writer = participant.createWriter(ddsTopic, type, qos);
  }

  int writer() {
    return writer;
  }

  @Override
  public void publish(Message message) {
    if (!message.type().equals(type)) {
      throw new IllegalArgumentException(
          topic + " carries " + type.name() + ", not " + message.type().name());
    }
    publish(Cdr.encode(message));
  }

  @Override
  public void publish(byte[] cdr) {
    int result = participant.whileOpen(() -> Ddsc.dds_writecdr(writer, serdata(cdr)));
    Ddsc.check(result, "publish");
  }

  @Override
  public int subscribers() {
    int result = participant.whileOpen(() -> Ddsc.dds_get_matched_subscriptions(writer, null, 0));
    return Ddsc.check(result, "count subscribers");
  }

  @Override
  public void flush(Duration timeout) {
    participant.await(timeout, this::acknowledgedWithin);
  }

  private boolean acknowledgedWithin(long nanos) {
    int result = Ddsc.dds_wait_for_acks(writer, nanos);
    if (result == Ddsc.RETCODE_TIMEOUT) {
      return false;
    }
    Ddsc.check(result, "wait for acknowledgements");
    return true;
  }

  private Pointer serdata(byte[] cdr) {
    return Serdata.fromCdr(sertype, cdr)
        .orElseThrow(
            () ->
                new MalformedMessageException(
                    topic + ": these " + cdr.length + " bytes are not a " + type.name()));
  }

  /**
   * Raw bytes can only be written with Cyclone's own object for their type, and 0.10 has no call
   * that returns it. Every sample points to it, though, so we send ourselves a blank one, on a
   * topic that nobody else knows. That topic is kept, to keep the object alive.
   */
  private static Pointer findSertype(Participant participant, MessageType type) {
    String name = "diflo_probe_" + UUID.randomUUID().toString().replace('-', '_');
    int probe = participant.createTopic(name, type);
    Qos qos = new Qos(false, false, 1);
    int reader = participant.createReader(probe, type, qos);
    int writer = participant.createWriter(probe, type, qos);
    try (Memory blank = new Memory(Opcodes.sampleBytes(type));
        SampleBuffer buffer = new SampleBuffer(qos.depth())) {
      blank.clear();
      // Within a process, Cyclone has delivered a sample by the time the write returns.
      Ddsc.check(Ddsc.dds_write(writer, blank), "write a blank " + type.name());
      return buffer.take(reader, (serdata, from, nanos) -> Serdata.sertype(serdata)).get(0);
    } finally {
      participant.deleteWriter(writer);
      Ddsc.dds_delete(reader);
    }
  }
}
