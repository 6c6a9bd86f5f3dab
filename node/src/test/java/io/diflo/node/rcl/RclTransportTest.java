package io.diflo.node.rcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.node.ros.TransportContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The build gives these tests a domain on the loopback interface. */
@EnabledIfEnvironmentVariable(named = "CLASSPATH", matches = ".*/rcljava\\.jar.*")
class RclTransportTest extends TransportContract {
  @Override
  protected Transport open(String nodeName) {
    return RclTransport.open(nodeName);
  }

  @Test
  void namesATypeWithoutJavaBindingsAndCarriesOn() {
    MessageType unknown = MessageType.parse("no_such_msgs/Level", "float64 level");

    assertThatThrownBy(() -> listener.subscribe("/level", unknown, Qos.SENSOR))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no_such_msgs/msg/Level has no Java bindings");

    listener.subscribe("/count", INT32, Qos.LATCHED);
    talker.publisher("/count", INT32, Qos.LATCHED).publish(number(1));
    assertThat(numbers(listener.receive(FOREVER))).containsExactly(1L);
  }
}
