package io.diflo.msgs.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTypeTest {
  @Test
  void readsConstantsDefaultsAndBoundsAmongComments() {
    MessageType type =
        MessageType.parse(
            "demo/Settings",
            """
            # A comment.
            int8 LOW = -2  # Another.
            uint8 MASK=0x1f
            string<=8 label "a = b"
            float32[2] gains [0.5, -1]
            string[<=3] modes ["walk, slowly", 'run']
            bool armed true
            int64[] counts
            """);
    Message defaults = Message.builder(type).build();

    assertThat(type.name()).isEqualTo("demo/msg/Settings");
    assertThat(type.fields())
        .hasToString(
            "[string<=8 label, float32[2] gains, string[<=3] modes, bool armed, int64[] counts]");
    assertThat(type.constant("LOW")).isEqualTo(-2);
    assertThat(type.constant("MASK")).isEqualTo(31);
    assertThat(defaults.text("label")).isEqualTo("a = b");
    assertThat(defaults.numbers("gains")).containsExactly(0.5, -1);
    assertThat(defaults.texts("modes")).containsExactly("walk, slowly", "run");
    assertThat(defaults.bool("armed")).isTrue();
    assertThat(defaults.numbers("counts")).isEmpty();
  }

  @Test
  void writesEachNestedTypeOnceInItsDefinition() {
    assertThat(BuiltInTypes.get("geometry_msgs/Twist").definition())
        .isEqualTo(
            "Vector3 linear\nVector3 angular\n"
                + "=".repeat(80)
                + "\nMSG: geometry_msgs/Vector3\nfloat64 x\nfloat64 y\nfloat64 z\n");
  }

  @Test
  void prefersATypeInTheTextToTheBuiltInOne() {
    MessageType flat =
        MessageType.parse(
            "geometry_msgs/Twist",
            "Vector3 linear\r\nVector3 angular\r\n====\r\nMSG: geometry_msgs/msg/Vector3\r\nfloat64 x");

    assertThat(FieldPath.numbersIn(Message.builder(flat).build()).numbers())
        .hasToString("[linear.x, angular.x]");
    assertThat(flat).isNotEqualTo(BuiltInTypes.get("geometry_msgs/Twist"));
  }

  @Test
  void equalsATypeThatDiffersOnlyOffTheWire() {
    assertThat(MessageType.parse("std_msgs/msg/Bool", "int8 A=1\nbool data true # On."))
        .isEqualTo(BuiltInTypes.get("std_msgs/Bool"));
  }

  @ParameterizedTest
  @CsvSource({
    "Loop[] children, contains itself",
    "Missing part, demo/msg/Missing is missing",
    "float64, expected a type and a name",
    "uint8 level 256, 256 does not fit uint8",
    "int32[2] pair [1], the default does not fit"
  })
  void refusesABrokenDefinition(String text, String reason) {
    assertThatThrownBy(() -> MessageType.parse("demo/Loop", text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void nestsUpToTheLimitAndNoFurther() {
    assertThat(MessageType.parse("demo/T1", doublingChain(Definitions.MAX_NESTING)).fields())
        .hasSize(2);
    assertThatThrownBy(
            () -> MessageType.parse("demo/T1", doublingChain(Definitions.MAX_NESTING + 1)))
        .hasMessageContaining("nest more than");
  }

  @Test
  void everyBuiltInTypeSurvivesItsOwnDefinition() throws IOException {
    Path root = Path.of("src/main/resources/msg");
    try (Stream<Path> files = Files.walk(root).filter(Files::isRegularFile)) {
      assertThat(
              files.map(
                  file -> BuiltInTypes.get(root.relativize(file).toString().replace(".msg", ""))))
          .isNotEmpty()
          .allMatch(type -> MessageType.parse(type.name(), type.definition()).equals(type));
    }
  }

  /** Each level holds the next twice, so a walk that does not share work never ends. */
  private static String doublingChain(int levels) {
    return IntStream.rangeClosed(2, levels)
            .mapToObj(i -> "T%d a\nT%d b\n===\nMSG: demo/T%d\n".formatted(i, i, i))
            .collect(Collectors.joining())
        + "bool leaf";
  }
}
