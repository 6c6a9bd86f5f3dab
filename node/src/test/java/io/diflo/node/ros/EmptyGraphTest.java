package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyGraphTest {
  @ParameterizedTest
  @CsvSource({
    "'', '', ROS_DOMAIN_ID",
    "rmw_zenoh_cpp, '', Zenoh",
    "'', 127.0.0.1:11811, ROS_DISCOVERY_SERVER",
    "rmw_fastrtps_cpp, 127.0.0.1:11811, ROS_DISCOVERY_SERVER",
    "rmw_cyclonedds_cpp, 127.0.0.1:11811, ROS_DOMAIN_ID"
  })
  void blamesTheDomainOnlyIfNothingElseHidesTheNodes(String rmw, String server, String cause) {
    assertThat(EmptyGraph.advice(Map.of("RMW_IMPLEMENTATION", rmw, "ROS_DISCOVERY_SERVER", server)))
        .contains(cause);
  }

  @Test
  void namesSecurityOnlyIfItIsOn() {
    assertThat(EmptyGraph.advice(Map.of("ROS_SECURITY_ENABLE", "true"))).contains("rcljava");
    assertThat(EmptyGraph.obstacle(Map.of("ROS_SECURITY_ENABLE", "false"))).isEmpty();
  }
}
