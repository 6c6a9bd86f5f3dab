package io.diflo.node.middleware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.middleware.TransportFactory.Kind;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;

class TransportFactoryTest {
  private static final Map<String, String> RCLJAVA = Map.of("DIFLO_TRANSPORT", "rcljava");

  @Test
  void aChoiceWinsOverTheEnvironmentAndThatOverTheBuiltInTransport() {
    assertThat(TransportFactory.fromEnvironment(Map.of()).kind()).isEqualTo(Kind.BUILTIN);
    assertThat(TransportFactory.fromEnvironment(RCLJAVA).kind()).isEqualTo(Kind.RCLJAVA);
    assertThat(TransportFactory.fromEnvironment(RCLJAVA, Kind.BUILTIN).kind())
        .isEqualTo(Kind.BUILTIN);
  }

  @Test
  void refusesAnUnknownTransport() {
    assertThatThrownBy(() -> TransportFactory.fromEnvironment(Map.of("DIFLO_TRANSPORT", "zenoh")))
        .isInstanceOf(BadInputException.class)
        .hasMessage("DIFLO_TRANSPORT must be builtin or rcljava, not 'zenoh'");
  }

  @Test
  @DisabledIfEnvironmentVariable(named = "CLASSPATH", matches = ".*/rcljava\\.jar.*")
  void withoutAWorkspaceSaysInOneLineWhatRclJavaNeeds() {
    assertThatThrownBy(() -> TransportFactory.fromEnvironment(RCLJAVA).open("/diflo"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("source a ROS 2 workspace that has ros2_java")
        .hasMessageNotContaining("\n");
  }
}
