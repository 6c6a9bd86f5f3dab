package io.diflo.msgs.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldPathTest {
  private static Message joints(List<String> names, double... positions) {
    return Message.builder(BuiltInTypes.get("sensor_msgs/JointState"))
        .setTexts("name", names)
        .set("position", positions)
        .build();
  }

  @Test
  void followsAJointWhereverTheMessagePutsIt() {
    FieldPath left = FieldPath.parse("position[left]");

    assertThat(left.read(joints(List.of("left", "right"), 1, 2))).hasValue(1);
    assertThat(left.read(joints(List.of("right", "left"), 1, 2))).hasValue(2);
    assertThat(left.read(joints(List.of("left"), Double.NaN)).getAsDouble()).isNaN();
    assertThat(left.read(joints(List.of("right"), 1))).isEmpty();
    assertThat(left.read(joints(List.of("left")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"arm.elbow", "q[0]", "a].b[c", "speed [m/s]", "a].x", ""})
  void takesAnyTextAsAKey(String key) {
    FieldPath path = FieldPath.parse(FieldPath.keyed("position", key).toString());

    assertThat(path.read(joints(List.of("other", key), 1, 2))).hasValue(2);
  }

  @Test
  void readsDigitsAsAnIndexUnlessTheJointsAreNumbered() {
    FieldPath one = FieldPath.parse("position[1]");

    assertThat(one.read(joints(List.of("a", "b"), 10, 20))).hasValue(20);
    assertThat(one.read(joints(List.of("1", "2"), 10, 20))).hasValue(10);
    assertThat(one.read(joints(List.of("3", "4"), 10, 20))).isEmpty();
  }

  @Test
  void refusesToGuessWhenNamesAndValuesDisagree() {
    assertThatThrownBy(() -> FieldPath.parse("position[a]").read(joints(List.of("a", "b"), 1)))
        .isInstanceOf(MalformedMessageException.class)
        .hasMessageContaining("2 names but 1 values");
  }

  @Test
  void goesThroughASequenceOfMessages() {
    Message transform =
        Message.builder(BuiltInTypes.get("geometry_msgs/TransformStamped"))
            .set("transform.translation.y", 3)
            .build();
    Message tf =
        Message.builder(BuiltInTypes.get("tf2_msgs/TFMessage"))
            .setMessages("transforms", List.of(transform))
            .build();

    assertThat(FieldPath.parse("transforms[0].transform.translation.y").read(tf)).hasValue(3);
    assertThat(FieldPath.parse("transforms[1].transform.translation.y").read(tf)).isEmpty();
    assertThat(FieldPath.numbersIn(tf).numbers())
        .hasSize(7)
        .startsWith(FieldPath.parse("transforms[0].transform.translation.x"));
  }

  @Test
  void servesTwoTypesInTurn() {
    FieldPath x = FieldPath.parse("x");

    assertThat(x.read(Message.builder(MessageType.parse("demo/A", "int8 x 1")).build()))
        .hasValue(1);
    assertThat(x.read(Message.builder(MessageType.parse("demo/A", "int8 w\nint8 x 2")).build()))
        .hasValue(2);
  }

  @Test
  void listsJointsByName() {
    assertThat(FieldPath.numbersIn(joints(List.of("a", "b"), 1, 2)).numbers())
        .hasToString("[position[a], position[b]]");
  }

  @ParameterizedTest
  @CsvSource({
    "twist.twist.liner.x, did you mean linear?",
    "twist.twist.linear, choose one of its fields: x",
    "twist.covariance, such as twist.covariance[0]",
    "twist.covariance[36], no such index",
    "twist.covariance[left], no such index",
    "child_frame_id, it is text",
    "twist[0].twist, twist is not an array",
    "twist.twist.linear.x.y, nothing can follow",
    "twist..x, is not a field path"
  })
  void saysWhyAPathLeadsToNoNumber(String path, String reason) {
    assertThatThrownBy(() -> FieldPath.parse(path).check(BuiltInTypes.get("nav_msgs/Odometry")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
