package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SilenceDiagnosisTest {
  private static final Domain DOMAIN = Domain.loopback(46);
  private static final MessageType TWIST = BuiltInTypes.get("geometry_msgs/Twist");
  private static final MessageType STAMPED = BuiltInTypes.get("geometry_msgs/TwistStamped");

  private final Transport robot = CycloneTransport.open(DOMAIN);
  private final Transport node = CycloneTransport.open(DOMAIN);

  @AfterEach
  void close() {
    robot.close();
    node.close();
  }

  @Test
  void suspectsTheDomainWhenOnlyTheNodeItselfPublishes() {
    node.publisher("/cmd_vel_out", TWIST, Qos.RELIABLE);

    assertThat(why().orElseThrow())
        .contains("/cmd_vel has no publisher", "ROS_DOMAIN_ID")
        .doesNotContain("/cmd_vel_out");
  }

  @Test
  void suggestsASimilarNameAndPrefersOneOfTheRightType() {
    robot.publisher("/cmd_vels", STAMPED, Qos.SENSOR);
    assertThat(why()).hasValue("/cmd_vel has no publisher; did you mean /cmd_vels?");

    robot.publisher("/robot_1/cmd_vel", TWIST, Qos.SENSOR);
    assertThat(why()).hasValue("/cmd_vel has no publisher; did you mean /robot_1/cmd_vel?");
  }

  @Test
  void pointsToATopicOfTheSameTypeWhenNoNameIsSimilar() {
    robot.publisher("/joystick", TWIST, Qos.SENSOR);

    assertThat(why()).hasValue("/cmd_vel has no publisher; /joystick has the same type");
  }

  @Test
  void namesTheTypeThatIsPublishedInstead() {
    node.subscribe("/cmd_vel", TWIST, Qos.SENSOR);
    robot.publisher("/cmd_vel", STAMPED, Qos.SENSOR);

    assertThat(why())
        .hasValue(
            "/cmd_vel is published as geometry_msgs/msg/TwistStamped, not as"
                + " geometry_msgs/msg/Twist");
  }

  @Test
  void namesTheIncompatiblePolicyUntilASuitablePublisherComes() {
    node.subscribe("/cmd_vel", TWIST, Qos.LATCHED);
    robot.publisher("/cmd_vel", TWIST, new Qos(false, true, 1));
    assertThat(why().orElseThrow()).endsWith("QoS is incompatible in reliability");

    robot.publisher("/cmd_vel", TWIST, Qos.RELIABLE);
    assertThat(why().orElseThrow()).endsWith("QoS is incompatible in durability");

    robot.publisher("/cmd_vel", TWIST, Qos.LATCHED);
    assertThat(why()).isEmpty();
  }

  @Test
  void forgetsAPublisherThatLeft() {
    robot.publisher("/cmd_vel", TWIST, Qos.SENSOR);
    assertThat(why()).isEmpty();

    robot.close();

    assertThat(why().orElseThrow()).contains("no publisher");
  }

  @Test
  void discoveryTellsEachPublishersQosOwnerAndTypeHash() {
    robot.publisher("/a", TWIST, Qos.SENSOR);
    node.publisher("/b", STAMPED, Qos.LATCHED);

    assertThat(node.advertisements())
        .containsExactlyInAnyOrder(
            new Advertisement(
                "/a", TWIST.name(), false, false, false, Optional.of(TypeHash.of(TWIST))),
            new Advertisement(
                "/b", STAMPED.name(), true, true, true, Optional.of(TypeHash.of(STAMPED))));
  }

  private Optional<String> why() {
    return SilenceDiagnosis.whyNothingArrives(node, "/cmd_vel", TWIST);
  }
}
