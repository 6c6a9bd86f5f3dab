package io.diflo.node.dds;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Sample;
import java.util.List;
import java.util.Optional;

/** The DDS reader of one topic. Only the receiving thread takes from it. */
final class Subscription implements AutoCloseable {
  /** A message that has arrived, and lacks only the time at which it is handed over. */
  interface Arrival {
    Delivery at(long receivedNanos);
  }

  // Indices into dds_requested_incompatible_qos_status_t.
  private static final int REFUSALS = 0;
  private static final int LAST_POLICY = 2;

  private final String topic;
  private final MessageType type;
  private final int reader;
  private final SampleBuffer buffer;

  Subscription(Participant participant, String topic, MessageType type, Qos qos) {
    this.topic = topic;
    this.type = type;
    reader =
        participant.createReader(participant.createTopic(WireNames.topic(topic), type), type, qos);
    buffer = new SampleBuffer(qos.depth());
  }

  String topic() {
    return topic;
  }

  int reader() {
    return reader;
  }

  /** The policy over which it last refused a writer, unless it has one now. */
  Optional<String> incompatiblePolicy() {
    int[] status = new int[LAST_POLICY + 1];
    Ddsc.check(Ddsc.dds_get_requested_incompatible_qos_status(reader, status), "read a status");
    int writers = Ddsc.check(Ddsc.dds_get_matched_publications(reader, null, 0), "count writers");
    return status[REFUSALS] > 0 && writers == 0
        ? Optional.of(Policies.name(status[LAST_POLICY]))
        : Optional.empty();
  }

  /** Makes the waitset wake for as long as this reader holds a sample. */
  void attachTo(int waitset) {
    int holdsSamples =
        Ddsc.check(Ddsc.dds_create_readcondition(reader, Ddsc.ANY_STATE), "create a condition");
    Ddsc.check(Ddsc.dds_waitset_attach(waitset, holdsSamples, 0), "attach a condition");
  }

  List<Sample<Arrival>> take() {
    return buffer.take(
        reader,
        (serdata, writer, publishedNanos) -> {
          byte[] cdr = Serdata.toCdr(serdata);
          Arrival arrival = receivedNanos -> Delivery.of(topic, receivedNanos, type, cdr);
          return new Sample<>(arrival, writer, publishedNanos);
        });
  }

  /** Frees the buffer. The reader goes with its participant. */
  @Override
  public void close() {
    buffer.close();
  }
}
