package io.diflo.msgs.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.cdr.Cdr;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
  private static Message.Builder builder(String type) {
    return Message.builder(BuiltInTypes.get(type));
  }

  @Test
  void aMessageDecodedInOnePieceEqualsOneBuiltFieldByField() {
    MessageType type =
        MessageType.parse(
            "demo/Poses", "Pair pair\n===\nMSG: demo/Pair\nint64 id\ngeometry_msgs/Pose[2] poses");
    Message built =
        Message.builder(type).set("pair.id", 7L).set("pair.poses[1].position.y", 0.5).build();
    Message decoded = Cdr.decode(type, Cdr.encode(built));

    assertThat(type.packing()).isPresent();
    assertThat(decoded).isEqualTo(built).hasSameHashCodeAs(built);
    assertThat(decoded.number("pair.poses[1].position.y")).isEqualTo(0.5);
  }

  @Test
  void setsNestedFieldsAndLeavesTheRestAtTheirDefaults() {
    Message odometry =
        builder("nav_msgs/Odometry")
            .set("pose.pose.position.x", 2)
            .set("pose.covariance[7]", 0.25)
            .build();

    assertThat(odometry.message("pose.pose").number("position.x")).isEqualTo(2);
    assertThat(odometry.number("pose.pose.orientation.w")).isEqualTo(1);
    assertThat(odometry.numbers("pose.covariance"))
        .hasSize(36)
        .startsWith(0, 0, 0, 0, 0, 0, 0, 0.25, 0);
  }

  @Test
  void isNotChangedByItsBuilderOrByTheArrayItWasGiven() {
    double[] data = {1};
    Message.Builder builder = builder("std_msgs/Float64MultiArray").set("data", data);
    Message built = builder.build();
    data[0] = 2;
    builder.set("data[0]", 3);

    assertThat(built.numbers("data")).containsExactly(1);
  }

  @Test
  void everyBuilderStartsFromTheDefaults() {
    builder("geometry_msgs/Pose").set("orientation.w", 0.5).build();

    assertThat(builder("geometry_msgs/Pose").build().number("orientation.w")).isEqualTo(1);
  }

  @Test
  void keepsToTheBoundsOfNestedFields() {
    Message.Builder outer =
        Message.builder(
            MessageType.parse("demo/Outer", "Inner a\n===\nMSG: demo/Inner\nstring<=2[<=1] b"));

    assertThatThrownBy(() -> outer.setTexts("a.b", List.of("x", "y"))).hasMessageContaining("<=1");
    outer.setTexts("a.b", List.of("x"));
    assertThatThrownBy(() -> outer.set("a.b[0]", "xyz")).hasMessageContaining("<=2");
    assertThat(outer.build().texts("a.b")).containsExactly("x");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -1, 1_700_000_000_123_456_789L})
  void keepsItsStampExactly(long nanos) {
    assertThat(builder("sensor_msgs/Imu").stamp(nanos).build().stampNanos()).hasValue(nanos);
  }

  @Test
  void hasNoStampWithoutAHeader() {
    assertThat(builder("geometry_msgs/Twist").build().stampNanos()).isEmpty();
  }

  @Test
  void refusesValuesThatDoNotFit() {
    Message.Builder fix = builder("sensor_msgs/NavSatFix");

    assertThatThrownBy(() -> fix.set("status.status", 128)).hasMessage("128 does not fit int8");
    assertThatThrownBy(() -> fix.set("status.status", 0.5)).hasMessage("0.5 does not fit int8");
    assertThatThrownBy(() -> fix.set("latitude", "north")).hasMessageContaining("float64 latitude");
    assertThatThrownBy(() -> fix.set("position_covariance", new double[4]))
        .hasMessageContaining("float64[9]");
    assertThatThrownBy(() -> fix.set("status", builder("std_msgs/Bool").build()))
        .hasMessageContaining("NavSatStatus");
  }
}
