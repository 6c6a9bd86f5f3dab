package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GateCheckTest {
  private static final MessageType TWIST = BuiltInTypes.get("geometry_msgs/Twist");
  private static final String TOPIC = "/cmd_vel";

  private final Transport node = CycloneTransport.open(Domain.loopback(Rig.DOMAIN));
  private final Transport base = CycloneTransport.open(Domain.loopback(Rig.DOMAIN));
  private final Transport recorder = CycloneTransport.open(Domain.loopback(Rig.DOMAIN));
  private final Publisher gate = node.publisher(TOPIC, TWIST, Qos.RELIABLE);

  @AfterEach
  void close() {
    node.close();
    base.close();
    recorder.close();
  }

  private Optional<String> fault(boolean isInBlackBox) {
    return new GateCheck(node, new Topics.Topic(TOPIC, TWIST), gate, isInBlackBox).diagnose();
  }

  @Test
  void neitherTheModelNorTheBlackBoxCountsAsTheBase() {
    node.subscribe(TOPIC, TWIST, Qos.SENSOR);
    recorder.subscribe(TOPIC, TWIST, Qos.RELIABLE);
    assertThat(fault(true).orElseThrow()).startsWith("/cmd_vel has no subscriber");

    base.subscribe(TOPIC, TWIST, Qos.SENSOR);
    assertThat(fault(true)).isEmpty();

    base.close();
    assertThat(fault(true)).isPresent();
  }

  @Test
  void aRecorderDoesNotHideABaseOfTheOtherType() {
    recorder.subscribe(TOPIC, TWIST, Qos.RELIABLE);
    base.subscribe(TOPIC, BuiltInTypes.get("geometry_msgs/TwistStamped"), Qos.RELIABLE);

    assertThat(fault(false).orElseThrow())
        .contains("takes geometry_msgs/msg/TwistStamped", "cmd_vel_gate");
  }

  @Test
  void namesABaseThatAsksForLatchedCommands() {
    base.subscribe(TOPIC, TWIST, Qos.LATCHED);

    assertThat(fault(false).orElseThrow()).contains("transient local");
  }
}
