package io.diflo.node.dds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import io.diflo.node.ros.Advertisement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the built-in topics that have one sample for each writer, or reader, in the domain. */
final class Endpoints {
  private static final int DCPS_PUBLICATION = 0x7fff0003;
  private static final int DCPS_SUBSCRIPTION = 0x7fff0004;
  private static final int ALIVE = 16;

  // Offsets into dds_builtintopic_endpoint_t.
  private static final int PARTICIPANT_GUID = 16;
  private static final int TOPIC_NAME = 40;
  private static final int TYPE_NAME = 48;
  private static final int QOS = 56;

  private Endpoints() {}

  static List<Advertisement> writersSeenBy(int participant) {
    return seenBy(participant, DCPS_PUBLICATION);
  }

  static List<Advertisement> readersSeenBy(int participant) {
    return seenBy(participant, DCPS_SUBSCRIPTION);
  }

  /**
   * The endpoints of ROS 2 topics. A new reader starts with all that are known, whereas one that
   * was kept would hoard those that came and went between two calls.
   */
  private static List<Advertisement> seenBy(int participant, int builtInTopic) {
    byte[] own = Participant.guid(participant);
    int reader =
        Ddsc.check(Ddsc.dds_create_reader(participant, builtInTopic, null, null), "discover");
    try (Memory info = new Memory(SampleBuffer.INFO_BYTES)) {
      List<Advertisement> found = new ArrayList<>();
      // A null pointer asks Cyclone for a loan, and returning the loan makes it null again.
      PointerByReference loan = new PointerByReference();
      while (Ddsc.check(Ddsc.dds_take_mask(reader, loan, info, 1, 1, ALIVE), "discover") > 0) {
        try {
          describe(loan.getValue(), own).ifPresent(found::add);
        } finally {
          Ddsc.dds_return_loan(reader, loan, 1);
        }
      }
      return found;
    } finally {
      Ddsc.dds_delete(reader);
    }
  }

  private static Optional<Advertisement> describe(Pointer endpoint, byte[] own) {
    Pointer qos = endpoint.getPointer(QOS);
    if (qos == null) {
      return Optional.empty(); // A sample without data holds only its key.
    }
    return WireNames.rosTopic(text(endpoint, TOPIC_NAME))
        .map(
            topic ->
                new Advertisement(
                    topic,
                    WireNames.rosType(text(endpoint, TYPE_NAME)),
                    Policies.isReliable(qos),
                    Policies.isTransientLocal(qos),
                    Arrays.equals(endpoint.getByteArray(PARTICIPANT_GUID, own.length), own),
                    Policies.typeHash(qos)));
  }

  private static String text(Pointer endpoint, int offset) {
    return endpoint.getPointer(offset).getString(0, UTF_8.name());
  }
}
