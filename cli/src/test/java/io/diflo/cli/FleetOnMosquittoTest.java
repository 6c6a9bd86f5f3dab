package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.fleet.Prediction;
import io.diflo.msgs.fleet.Score;
import io.diflo.msgs.fleet.Verdict;
import io.diflo.node.monitor.Reason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a plain subscriber gets from a node's link, through a broker in good health or bad. */
class FleetOnMosquittoTest {
  /** One comes before each all-clear. */
  private static final String PING = "diflo/r/ping";

  @TempDir Path folder;
  private Mosquitto broker;

  @BeforeEach
  void startBroker() throws Exception {
    broker = Mosquitto.open(folder).start();
  }

  @AfterEach
  void endBroker() {
    if (broker != null) {
      broker.close();
    }
  }

  /** A link pings only once it has had nothing to send for its keep-alive interval. */
  private void awaitIdleLink() throws Exception {
    Programs.await("a ping", () -> broker.log().contains("Received PINGREQ from diflo"));
  }

  @Test
  void numbersAndStampsItsVerdictsScoresAndOnePredictionASecond() throws Exception {
    long startMillis = System.currentTimeMillis();
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      Programs.await("predictions", () -> peer.heard("prediction", Prediction.parser()).size() > 1);
      long stamp = node.stop(Reason.EXTRAPOLATION);
      Verdict stop = peer.awaitStop("extrapolation");

      assertThat(stop.getState()).isEqualTo(Verdict.State.STOP);
      assertThat(stop.getLatched()).isTrue();
      assertThat(stop.getBlameList()).containsExactly("rate");
      assertThat(stop.getModelId()).isEqualTo(Announcer.MODEL.id());
      assertThat(stop.getHeader().getStampNanos()).isGreaterThanOrEqualTo(stamp);
      assertThat(stop.getHeader().getUnixMillis())
          .isBetween(startMillis, System.currentTimeMillis());
      assertThat(peer.verdicts().stream().map(verdict -> verdict.getHeader().getSequence()))
          .startsWith(1L)
          .isSorted();
      Score score = peer.heard("score", Score.parser()).get(0);
      assertThat(List.of(score.getSDot(), score.getPValue(), score.getRisk()))
          .containsExactly(3.0, 0.5, 0.25);
      List<Prediction> predictions = peer.heard("prediction", Prediction.parser());
      assertThat(predictions.get(0).getTrusted()).isTrue();
      assertThat(predictions.get(0).getChannelsList()).containsExactly(PendulumLogs.ANGLE, "rate");
      assertThat(predictions.get(0).getValuesList()).containsExactly(1.0, 2.0);
      assertThat(predictions.get(0).getLowList()).containsExactly(0.5, 1.5);
      assertThat(predictions.get(0).getHighList()).containsExactly(1.5, 3.0);
      assertThat(predictions.get(1).getHeader().getUnixMillis())
          .isGreaterThan(predictions.get(0).getHeader().getUnixMillis() + 900);
    }
  }

  @Test
  void doesNotVouchForAPredictionWhileAnOverrideLiftsTheStop() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      node.clear(4);
      Programs.await(
          "an untrusted prediction",
          () ->
              peer.heard("prediction", Prediction.parser()).stream()
                  .anyMatch(p -> !p.getTrusted()));
    }
  }

  @Test
  void tellsOfCautionOnTheAllClearWithoutEverLosingABrokerThatLacksQos2() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      assertThat(peer.await(MqttPeer::isClear).getCaution()).isFalse();
      node.clear(0.95);
      assertThat(peer.await(Verdict::getCaution).getState()).isEqualTo(Verdict.State.CLEAR);
      assertThat(broker.log()).containsOnlyOnce(" as diflo");
    }
  }

  @Test
  void aStopThatIsOverAtOnceIsStillTold() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      peer.await(MqttPeer::isClear);
      synchronized (node) {
        node.stop(Reason.OVERRUN);
        node.clear(0);
      }
      peer.awaitStop("overrun");
    }
  }

  @Test
  void retainsTheLastStopAndSendsNoWillAfterAnOrderlyEnd() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      peer.await(MqttPeer::isClear);
      node.stop(Reason.SHUTDOWN);
    }
    Programs.await("the goodbye", () -> broker.log().contains("Received DISCONNECT from diflo"));
    assertThat(MqttPeer.retainedBy(broker).getReason()).isEqualTo("shutdown");
  }

  @Test
  void aBrokerThatCrashedBringsNoAllClearBackFromItsDisk() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      node.stop(Reason.CLOCK);
      long stopped = peer.awaitStop("clock").getHeader().getSequence();
      node.clear(0);
      peer.await(v -> MqttPeer.isClear(v) && v.getHeader().getSequence() > stopped + 3);
      broker.crash();
    }
    assertThat(MqttPeer.retainedBy(broker.start()).getState()).isEqualTo(Verdict.State.UNKNOWN);
  }

  @Test
  void aRestartedBrokerIsToldThePresentAndNothingThatItMissed() throws Exception {
    try (Announcer node = new Announcer(broker.address(), "r")) {
      Programs.await("an all-clear", () -> broker.log().contains(PING));
      broker.crash();
      Files.deleteIfExists(folder.resolve("mosquitto.db"));
      long crashed = node.offers();
      Programs.await("all-clears that the broker misses", () -> node.offers() > crashed + 20);
      node.stop(Reason.STALE_INPUT);
      assertThat(MqttPeer.retainedBy(broker.start()).getReason()).isEqualTo("stale_input");
      assertThat(broker.log()).contains(" q1, r1,").doesNotContain(PING);
    }
  }

  @Test
  void aHungNodesLastAllClearIsNotSentToABrokerThatComesLate() throws Exception {
    broker.crash();
    try (Announcer node = new Announcer(broker.address(), "r")) {
      node.hang();
      node.clear(0);
      Programs.await("the all-clear to go stale", () -> node.silence().toMillis() > 300);
      broker.start();
      awaitIdleLink();
      node.stop(Reason.OVERRUN);
      assertThat(MqttPeer.retainedBy(broker).getReason()).isEqualTo("overrun");
      assertThat(broker.log()).doesNotContain(PING);
    }
  }

  @Test
  void aBrokerThatWakesFromAStallPassesOnNoAllClearFromBeforeTheStop() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        Announcer node = new Announcer(broker.address(), "r")) {
      peer.await(MqttPeer::isClear);
      node.hang();
      awaitIdleLink();
      broker.freeze();
      long frozenMillis = System.currentTimeMillis();
      node.clear(0);
      Programs.await("the link to give up on its answer", () -> node.silence().toMillis() > 2000);
      node.stop(Reason.INVALID_INPUT);
      broker.thaw();

      peer.awaitStop("invalid_input");
      assertThat(peer.verdicts())
          .filteredOn(MqttPeer::isClear)
          .allMatch(clear -> clear.getHeader().getUnixMillis() < frozenMillis);
    }
  }

  @Test
  void aSlowBrokerGetsNoBacklogForAStopToWaitBehind() throws Exception {
    try (MqttPeer peer = new MqttPeer(broker);
        SlowRelay slow = new SlowRelay(broker, Duration.ofMillis(300));
        Announcer node = new Announcer(slow.address(), "r")) {
      Programs.await("all-clears", () -> peer.verdicts().size() >= 4);
      assertThat(peer.verdicts()).anyMatch(MqttPeer::isClear);
      node.stop(Reason.CLOCK);
      peer.forget();
      peer.awaitStop("clock");
      // One may have been with the broker, and one with the link.
      assertThat(peer.verdicts()).filteredOn(MqttPeer::isClear).hasSizeLessThanOrEqualTo(2);
    }
  }

  @Test
  void theTenLineSubscriberFollowsARobotAndTakesSilenceForAStop() throws Exception {
    Programs.require(
        "command -v protoc && /usr/bin/python3 -c 'import paho.mqtt, google.protobuf'");
    Path root = Path.of("..").toAbsolutePath();
    Path script = root.resolve("examples/mqtt/subscriber.py");
    List<String> code = Files.readAllLines(script).stream().skip(1).toList();
    assertThat(code).filteredOn(line -> !line.isBlank()).hasSize(10);
    assertThat(Files.readAllLines(root.resolve("docs/mqtt.md"))).containsSequence(code);
    Programs.run(
        root, "protoc", "-Imsgs/src/main/protobuf", "--python_out=" + folder, "fleet.proto");
    Path out = folder.resolve("out.txt");
    var command = Programs.in(folder, "/usr/bin/python3", script, "127.0.0.1", broker.port, "r");
    command.environment().put("PYTHONPATH", folder.toString());
    Process subscriber = command.redirectOutput(out.toFile()).start();
    try (Announcer node = new Announcer(broker.address(), "r")) {
      Programs.await("clear", () -> Files.readString(out).endsWith("clear\n"));
      node.hang();
      Programs.await("silence", () -> Files.readString(out).endsWith("stop: silent\n"));
      node.stop(Reason.CLOCK);
      Programs.await("the stop", () -> Files.readString(out).endsWith("stop: clock\n"));
      broker.crash();
      assertThat(subscriber.waitFor()).isNotZero();
    } finally {
      subscriber.destroyForcibly();
    }
  }
}
