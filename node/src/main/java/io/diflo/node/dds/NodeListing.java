package io.diflo.node.dds;

import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Tells ROS 2 which node a participant's readers and writers belong to. DDS knows nothing of nodes,
 * so {@code ros2 node list} and {@code ros2 node info} read this from {@code ros_discovery_info}.
 */
final class NodeListing {
  private static final Logger LOG = LoggerFactory.getLogger(NodeListing.class);

  static final String TOPIC = "ros_discovery_info";

  private static final String DEFINITION =
      """
      Gid gid
      NodeEntitiesInfo[] node_entities_info_seq
      ================================================================================
      MSG: rmw_dds_common/NodeEntitiesInfo
      string<=256 node_namespace
      string<=256 node_name
      Gid[] reader_gid_seq
      Gid[] writer_gid_seq
      ================================================================================
      MSG: rmw_dds_common/Gid
      char[%d] data
      """;

  private record Announced(String namespace, String name, MessageType type, Publisher publisher) {}

  private final Participant participant;
  private final String distro;
  private final List<Integer> readers = new ArrayList<>();
  private final List<Integer> writers = new ArrayList<>();
  private @Nullable Announced node;

  NodeListing(Participant participant, String distro) {
    this.participant = participant;
    this.distro = distro;
  }

  synchronized void announce(String fullName) {
    WireNames.checkNode(fullName);
    if (node != null) {
      throw new IllegalStateException("a transport is one node, and this one has a name");
    }
    OptionalInt gidBytes = gidBytes(distro);
    if (gidBytes.isEmpty()) {
      // Without a ROS install, nobody would miss the listing.
      LOG.atLevel(distro.isEmpty() ? Level.DEBUG : Level.INFO)
          .log(
              "{} stays out of `ros2 node list`, whose format depends on the release: ROS_DISTRO is {}",
              fullName,
              distro.isEmpty() ? "not set" : "'" + distro + "', which diflo does not know");
      return;
    }
    MessageType type = type(gidBytes.getAsInt());
    int slash = fullName.lastIndexOf('/');
    node =
        new Announced(
            fullName.substring(0, Math.max(slash, 1)),
            fullName.substring(slash + 1),
            type,
            new CyclonePublisher(participant, TOPIC, type, Qos.LATCHED));
    publish();
  }

  synchronized void addReader(int reader) {
    readers.add(reader);
    publish();
  }

  synchronized void addWriter(int writer) {
    writers.add(writer);
    publish();
  }

  static MessageType type(int gidBytes) {
    return MessageType.parse(
        "rmw_dds_common/ParticipantEntitiesInfo", DEFINITION.formatted(gidBytes));
  }

  /** There is no guessing: a gid of the wrong size can crash the nodes that read it. */
  private static OptionalInt gidBytes(String distro) {
    return switch (distro) {
      case "foxy", "galactic", "humble" -> OptionalInt.of(24);
      case "iron", "jazzy", "kilted", "lyrical", "rolling" -> OptionalInt.of(16);
      default -> OptionalInt.empty();
    };
  }

  private void publish() {
    if (node == null) {
      return;
    }
    MessageType gid = (MessageType) node.type().fields().get(0).element();
    MessageType entities = (MessageType) node.type().fields().get(1).element();
    Message entry =
        Message.builder(entities)
            .set("node_namespace", node.namespace())
            .set("node_name", node.name())
            .setMessages("reader_gid_seq", readers.stream().map(each -> gid(gid, each)).toList())
            .setMessages("writer_gid_seq", writers.stream().map(each -> gid(gid, each)).toList())
            .build();
    node.publisher()
        .publish(
            Message.builder(node.type())
                .set("gid", gid(gid, participant.handle()))
                .setMessages("node_entities_info_seq", List.of(entry))
                .build());
  }

  /** An entity's GUID, with zeros after it where the gid is longer. */
  private static Message gid(MessageType type, int entity) {
    byte[] guid = Participant.guid(entity);
    double[] octets =
        IntStream.range(0, type.fields().get(0).length())
            .mapToDouble(i -> i < guid.length ? Byte.toUnsignedInt(guid[i]) : 0)
            .toArray();
    return Message.builder(type).set("data", octets).build();
  }
}
