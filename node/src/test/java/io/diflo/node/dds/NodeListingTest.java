package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Qos;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class NodeListingTest {
  private static final Domain DOMAIN = Domain.loopback(47);
  private static final MessageType BOOL = BuiltInTypes.get("std_msgs/Bool");

  @ParameterizedTest
  @CsvSource({"humble, 24, /diflo, /", "jazzy, 16, /site/robot_1/diflo, /site/robot_1"})
  void aLateJoinerLearnsOfEndpointsMadeBeforeAndAfterTheAnnouncement(
      String distro, int gidBytes, String fullName, String namespace) {
    try (CycloneTransport node = CycloneTransport.join(DOMAIN, distro)) {
      node.publisher("/before", BOOL, Qos.SENSOR);
      node.announceNode(fullName);
      node.publisher("/after", BOOL, Qos.SENSOR);
      node.subscribe("/input", BOOL, Qos.SENSOR);

      Message entry = listings(gidBytes).get(0).message("node_entities_info_seq[0]");

      assertThat(entry.text("node_namespace")).isEqualTo(namespace);
      assertThat(entry.text("node_name")).isEqualTo("diflo");
      assertThat(entry.messages("writer_gid_seq")).hasSize(2).doesNotHaveDuplicates();
      assertThat(entry.messages("reader_gid_seq")).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "noetic"})
  void publishesNothingForAnUnknownRelease(String distro) {
    try (CycloneTransport node = CycloneTransport.join(DOMAIN, distro)) {
      node.announceNode("/diflo");
      node.publisher("/after", BOOL, Qos.SENSOR);

      assertThat(listings(16)).isEmpty();
    }
  }

  @Test
  void refusesANameThatIsNotAbsolute() {
    try (CycloneTransport node = CycloneTransport.join(DOMAIN, "")) {
      assertThatThrownBy(() -> node.announceNode("diflo"))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("not a node name");
    }
  }

  private static List<Message> listings(int gidBytes) {
    MessageType type = NodeListing.type(gidBytes);
    try (Participant observer = new Participant(DOMAIN);
        SampleBuffer buffer = new SampleBuffer(1)) {
      int topic = observer.createTopic(NodeListing.TOPIC, type);
      return buffer.take(
          observer.createReader(topic, type, Qos.LATCHED),
          (serdata, writer, nanos) -> Cdr.decode(type, Serdata.toCdr(serdata)));
    }
  }
}
