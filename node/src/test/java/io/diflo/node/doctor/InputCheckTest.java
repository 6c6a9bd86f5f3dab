package io.diflo.node.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Probe;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.node.ros.WallClock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InputCheckTest {
  private static final MessageType JOINTS = BuiltInTypes.get("sensor_msgs/JointState");
  private static final InputTopic TOPIC = InputTopic.of("/joints", JOINTS, true);
  private static final Feed ELBOW =
      new Feed(
          "elbow",
          TOPIC,
          new Probe(
              List.of(FieldPath.keyed("position", "elbow")), Optional.empty(), Optional.empty()),
          Nanos.of(0.25));
  private static final double EPOCH_SECONDS = 1.7e9;
  private static final Optional<WallClock> WALL =
      Optional.of(new WallClock(Nanos.of(EPOCH_SECONDS)));
  private static final DoubleUnaryOperator ON_TIME = seconds -> EPOCH_SECONDS + seconds;

  private final TopicCheck check = new TopicCheck(TOPIC, List.of(ELBOW));

  @Test
  void aHealthyTopicIsOneLineWithItsRate() {
    hear(0, 3, 50, ON_TIME);

    assertThat(findings()).containsExactly(Finding.ok("/joints", "50.0 Hz, 1 channel(s)"));
  }

  @Test
  void simulatedStampsFailOnTheWallClockAndPassUnderSimulatedTime() {
    hear(0, 3, 50, seconds -> 12 + seconds);

    assertOneFailure("/joints", "behind the wall clock", "use_sim_time");
    assertThat(check.findings(Nanos.of(3), Optional.empty()))
        .extracting(Finding::level)
        .containsExactly(Finding.Level.OK);
  }

  @Test
  void stampsThatAreSecondsLateAreAWarning() {
    hear(0, 3, 50, seconds -> EPOCH_SECONDS + seconds - 2);

    assertThat(findings()).extracting(Finding::level).containsExactly(Finding.Level.WARN);
    assertThat(findings().get(0).detail()).contains("2.0 s behind", "max_input_delay");
  }

  @Test
  void stampsLeftAtZeroAreNotTakenForSimulatedOnes() {
    hear(0, 3, 50, seconds -> 0);

    assertOneFailure("/joints", "stand still at 0.000 s");
  }

  @Test
  void namesAJointThatNoMessageCarries() {
    check.accept(joint(3, EPOCH_SECONDS + 3, "wrist", 1));

    assertOneFailure("elbow", "no message carries position[elbow]");
  }

  @Test
  void countsValuesThatAreNotNumbers() {
    hear(0, 3, 50, ON_TIME);
    check.accept(joint(3, EPOCH_SECONDS + 3, "elbow", Double.NaN));

    assertOneFailure("elbow", "1 of 151 values are NaN");
  }

  @Test
  void aTopicThatDiesFails() {
    hear(0, 1, 50, ON_TIME);

    assertOneFailure("elbow", "went silent 2.0 s ago");
  }

  @Test
  void aTopicSlowerThanItsTimeoutFails() {
    hear(0, 3, 2, ON_TIME);

    assertOneFailure("elbow", "2.0 Hz is too slow");
  }

  @Test
  void onePauseIsAWarning() {
    hear(0, 1, 50, ON_TIME);
    hear(1.5, 3, 50, ON_TIME);

    assertThat(findings())
        .contains(Finding.warn("elbow", "paused for 0.52 s, and the node stops after 0.25 s"));
  }

  @Test
  void aMalformedMessageFails() {
    hear(0, 3, 50, ON_TIME);
    check.accept(Delivery.of("/joints", Nanos.of(3), JOINTS, new byte[] {0, 1, 0, 0, 7}));

    assertOneFailure("/joints", "malformed");
  }

  @Test
  void tellsAMutePublisherFromAMissingClock() {
    try (Transport transport = CycloneTransport.open(Domain.loopback(49))) {
      transport.publisher("/joints", JOINTS, Qos.SENSOR);

      List<Finding> findings =
          new InputCheck(transport, List.of(ELBOW), Optional.of("/clock")).listen(Duration.ZERO);

      assertThat(findings).extracting(Finding::level).containsOnly(Finding.Level.FAIL);
      assertThat(findings.get(0).detail()).startsWith("/joints has a publisher, but");
      assertThat(findings.get(1).detail()).startsWith("/clock has no publisher");
    }
  }

  private void hear(double fromSeconds, double toSeconds, int hertz, DoubleUnaryOperator stamp) {
    for (long i = Math.round(fromSeconds * hertz); i < Math.round(toSeconds * hertz); i++) {
      double seconds = (double) i / hertz;
      check.accept(joint(seconds, stamp.applyAsDouble(seconds), "elbow", 1));
    }
  }

  private static Delivery joint(double seconds, double stampSeconds, String name, double position) {
    return Delivery.of(
        "/joints",
        Nanos.of(seconds),
        Message.builder(JOINTS)
            .stamp(Nanos.of(stampSeconds))
            .setTexts("name", List.of(name))
            .set("position", new double[] {position})
            .build());
  }

  private List<Finding> findings() {
    return check.findings(Nanos.of(3), WALL);
  }

  private void assertOneFailure(String subject, String... details) {
    List<Finding> failures =
        findings().stream().filter(finding -> finding.level() == Finding.Level.FAIL).toList();
    assertThat(failures).extracting(Finding::subject).containsExactly(subject);
    assertThat(failures.get(0).detail()).contains(details);
  }
}
