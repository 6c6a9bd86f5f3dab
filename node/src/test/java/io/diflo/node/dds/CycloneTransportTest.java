package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.node.ros.TransportContract;
import org.junit.jupiter.api.Test;

class CycloneTransportTest extends TransportContract {
  private static final Domain DOMAIN = Domain.loopback(40);

  @Override
  protected Transport open(String nodeName) {
    return CycloneTransport.open(DOMAIN, nodeName);
  }

  @Test
  void ofTwoSubscriptionsToOneTopicOnlyTheOneOfThePublishedTypeHears() {
    listener.subscribe("/count", BuiltInTypes.get("std_msgs/Float32"), Qos.SENSOR);
    listener.subscribe("/count", INT32, Qos.SENSOR);
    talker.publisher("/count", INT32, Qos.SENSOR).publish(number(5));

    assertThat(numbers(listener.receive(FOREVER))).containsExactly(5L);
  }

  @Test
  void domainsDoNotHearEachOther() {
    listener.subscribe("/count", INT32, Qos.SENSOR);

    try (Transport other = CycloneTransport.open(Domain.loopback(41))) {
      other.publisher("/count", INT32, Qos.SENSOR).publish(number(1));
      talker.publisher("/count", INT32, Qos.SENSOR).publish(number(2));
      assertThat(numbers(listener.receive(FOREVER))).containsExactly(2L);
    }
  }

  @Test
  void passesOnCyclonesReasonForRejectingItsSettings() {
    Domain misspelt = new Domain(42, Domain.loopback(42).configuration() + ",<Generall/>");

    assertThatThrownBy(() -> CycloneTransport.open(misspelt))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("domain 42", "Generall")
        .hasMessageNotContaining("\n");
  }
}
