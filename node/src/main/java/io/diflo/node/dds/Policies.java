package io.diflo.node.dds;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.TypeHash;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A native {@code dds_qos_t} with the policies that ROS 2 would set. Entities copy it. */
final class Policies implements AutoCloseable {
  private static final int BEST_EFFORT = 0;
  private static final int RELIABLE = 1;
  private static final int KEEP_LAST = 0;
  private static final int VOLATILE = 0;
  private static final int TRANSIENT_LOCAL = 1;
  private static final int UNLIMITED = -1;
  private static final long NEVER_BLOCK = 0;
  private static final short CLASSIC_CDR = 0;
  private static final Pattern TYPE_HASH = Pattern.compile("typehash=(RIHS01_[0-9a-f]{64})");

  private final Pointer pointer = Ddsc.dds_create_qos();

  private Policies(String userData) {
    byte[] bytes = userData.getBytes(US_ASCII);
    Ddsc.dds_qset_userdata(pointer, bytes, bytes.length);
  }

  /** ROS 2 knows its own participants by their security enclave. */
  static Policies forParticipant() {
    return new Policies("enclave=/;");
  }

  static Policies forEndpoint(MessageType type, Qos qos) {
    Policies policies = new Policies("typehash=" + TypeHash.of(type) + ";");
    Pointer pointer = policies.pointer;
    Ddsc.dds_qset_reliability(pointer, qos.reliable() ? RELIABLE : BEST_EFFORT, NEVER_BLOCK);
    // A keep-last writer overwrites what a slow reader has not acknowledged, instead of waiting.
    Ddsc.dds_qset_history(pointer, KEEP_LAST, qos.depth());
    Ddsc.dds_qset_writer_data_lifecycle(pointer, false);
    Ddsc.dds_qset_data_representation(pointer, 1, new short[] {CLASSIC_CDR});
    if (qos.transientLocal()) {
      Ddsc.dds_qset_durability(pointer, TRANSIENT_LOCAL);
      // Cyclone takes the depth for late joiners from here, not from the history policy.
      Ddsc.dds_qset_durability_service(
          pointer, 0, KEEP_LAST, qos.depth(), UNLIMITED, UNLIMITED, UNLIMITED);
    }
    return policies;
  }

  /** Of a discovered writer, which is reliable unless it says otherwise. */
  static boolean isReliable(Pointer qos) {
    IntByReference kind = new IntByReference(RELIABLE);
    Ddsc.dds_qget_reliability(qos, kind, null);
    return kind.getValue() == RELIABLE;
  }

  static boolean isTransientLocal(Pointer qos) {
    IntByReference kind = new IntByReference(VOLATILE);
    Ddsc.dds_qget_durability(qos, kind);
    return kind.getValue() >= TRANSIENT_LOCAL;
  }

  /** Of a discovered endpoint, if its user data holds one. */
  static Optional<String> typeHash(Pointer qos) {
    PointerByReference copy = new PointerByReference();
    Ddsc.dds_qget_userdata(qos, copy, new LongByReference());
    Pointer userData = copy.getValue();
    if (userData == null) {
      return Optional.empty();
    }
    try {
      Matcher hash = TYPE_HASH.matcher(userData.getString(0, US_ASCII.name()));
      return hash.find() ? Optional.of(hash.group(1)) : Optional.empty();
    } finally {
      Ddsc.dds_free(userData);
    }
  }

  /** The {@code dds_qos_policy_id_t} of each policy on which a reader and a writer must agree. */
  static String name(int policyId) {
    return switch (policyId) {
      case 2 -> "durability";
      case 3 -> "presentation";
      case 4 -> "deadline";
      case 5 -> "latency budget";
      case 6 -> "ownership";
      case 8 -> "liveliness";
      case 11 -> "reliability";
      case 12 -> "destination order";
      case 24 -> "type consistency";
      case 25 -> "data representation";
      default -> "DDS policy " + policyId;
    };
  }

  Pointer pointer() {
    return pointer;
  }

  @Override
  public void close() {
    Ddsc.dds_delete_qos(pointer);
  }
}
