package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireNamesTest {
  @Test
  void manglesTopicsAndTypesAsRosDoes() {
    assertThat(WireNames.topic("/robot_1/_odom")).isEqualTo("rt/robot_1/_odom");
    assertThat(WireNames.type(BuiltInTypes.get("nav_msgs/Odometry")))
        .isEqualTo("nav_msgs::msg::dds_::Odometry_");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "odom", "~/odom", "/odom/", "/a//b", "/1st", "/a-b", "/größe"})
  void refusesANameThatRosWouldRefuse(String name) {
    assertThatThrownBy(() -> WireNames.topic(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'" + name + "' is not a topic name");
  }

  @Test
  void allowsNamesOfUpTo247Characters() {
    String longest = "/" + "a".repeat(246);

    assertThat(WireNames.topic(longest)).endsWith(longest);
    assertThatThrownBy(() -> WireNames.topic(longest + "a")).hasMessageContaining("longer than");
  }
}
