package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupStopTest {
  private static final String TOPIC = Output.SAFETY_STOP.topicOf("/diflo");

  @TempDir Path state;

  @Test
  void repeatsTheStopWithoutAModelAndSaysNoMoreOnceItHasHandedOver() {
    try (Transport transport = Rig.join("/transport");
        StartupStop hold = new StartupStop(transport, Rig.settings(state))) {
      transport.subscribe(TOPIC, Output.SAFETY_STOP.type(), Qos.LATCHED);
      for (int beat = 0; beat < 3; beat++) {
        List<Delivery> heard = transport.receive(Duration.ofSeconds(30));
        assertThat(heard).isNotEmpty().allMatch(delivery -> delivery.message().bool("data"));
      }
      hold.handOver();
      transport.receive(Duration.ZERO);
      assertThat(transport.receive(Duration.ofMillis(150))).isEmpty();
    }
  }

  @Test
  void theNodeGoesOnWithTheSamePublisherSoALateSubscriberFindsNoStaleStop() {
    try (Rig rig = new Rig(state).warmedUp();
        Transport late = Rig.join("/late")) {
      late.subscribe(TOPIC, Output.SAFETY_STOP.type(), new Qos(true, true, 10));
      assertThat(late.receive(Duration.ofSeconds(30)))
          .isNotEmpty()
          .noneMatch(delivery -> delivery.message().bool("data"));
      assertThat(rig.stops()).containsExactly(false);
    }
  }
}
