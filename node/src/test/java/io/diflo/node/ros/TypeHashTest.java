package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are the ones that ROS 2 nodes advertise. */
class TypeHashTest {
  @ParameterizedTest
  @CsvSource({
    "std_msgs/String, df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18",
    "std_msgs/Empty, 20b625256f32d5dbc0d04fee44f43c41e51c70d3502f84b4a08e7a9c26a96312",
    "std_msgs/Float64, 705ba9c3d1a09df43737eb67095534de36fd426c0587779bda2bc51fe790182a",
    "sensor_msgs/JointState, a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
    "sensor_msgs/Imu, 7d9a00ff131080897a5ec7e26e315954b8eae3353c3f995c55faf71574000b5b",
    "sensor_msgs/BatteryState, 4bee5dfce981c98faa6828b868307a0a73f992ed0789f374ee96c8f840e69741",
    "nav_msgs/Odometry, 3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0",
    "tf2_msgs/TFMessage, e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087",
  })
  void agreesWithRosidl(String type, String sha256) {
    assertThat(TypeHash.of(BuiltInTypes.get(type))).isEqualTo("RIHS01_" + sha256);
  }

  @Test
  void agreesWithRosidlOnBoundedSequences() {
    String nextType = "=".repeat(80) + "\nMSG: rcl_interfaces/";
    String definition =
        """
        string name
        uint8 type
        string description
        string additional_constraints
        bool read_only false
        bool dynamic_typing false
        FloatingPointRange[<=1] floating_point_range
        IntegerRange[<=1] integer_range
        """
            + nextType
            + "FloatingPointRange\nfloat64 from_value\nfloat64 to_value\nfloat64 step\n"
            + nextType
            + "IntegerRange\nint64 from_value\nint64 to_value\nuint64 step\n";

    assertThat(TypeHash.of(MessageType.parse("rcl_interfaces/ParameterDescriptor", definition)))
        .isEqualTo("RIHS01_52175dbfda6c51153101d33d2a9da05743f66f02d5ab2ca9ec4709b46b73d704");
  }

  @Test
  void agreesWithRosidlOnTheRangeThatHasAVariance() {
    assertThat(InstalledTypes.NONE.versions("sensor_msgs/Range"))
        .map(TypeHash::of)
        .contains("RIHS01_b42b62562e93cbfe9d42b82fe5994dfa3d63d7d5c90a317981703f7388adff3a");
  }
}
