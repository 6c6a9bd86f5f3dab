package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class PlayerTest {
  private static final MessageType BOOL = BuiltInTypes.get("std_msgs/Bool");
  private static final byte[] TRUE = {0, 1, 0, 0, 1};
  private static final byte[] FALSE = {0, 1, 0, 0, 0};
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final Player.Options AT_ONCE = new Player.Options(1e9, Duration.ZERO);

  @TempDir Path folder;

  private final Transport player = CycloneTransport.open(Domain.loopback(44));
  private final Transport listener = CycloneTransport.open(Domain.loopback(44));

  @AfterEach
  void close() {
    player.close();
    listener.close();
  }

  @Test
  void playsTheRecordedBytesInOrderToEveryKindOfReader() {
    listener.subscribe("/a", BOOL, Qos.SENSOR);
    listener.subscribe("/b", BOOL, Qos.RELIABLE);
    listener.subscribe("/c", BOOL, Qos.LATCHED);

    Player.play(
        bag(at(0, "/b", TRUE), at(1, "/c", FALSE), at(2, "/a", TRUE), at(3600, "/b", FALSE)),
        player,
        AT_ONCE);

    List<Delivery> heard = listener.receive(PATIENCE);
    assertThat(heard).extracting(Delivery::topic).containsExactly("/b", "/c", "/a", "/b");
    assertThat(heard).extracting(Delivery::cdr).containsExactly(TRUE, FALSE, TRUE, FALSE);
  }

  @Test
  void neverPlaysARecordedVerdict() {
    listener.subscribe("/r1/diflo/safety_stop", BOOL, Qos.RELIABLE);
    listener.subscribe("/bumper/safety_stop", BOOL, Qos.RELIABLE);

    Player.play(
        bag(at(0, "/r1/diflo/safety_stop", FALSE), at(1, "/bumper/safety_stop", FALSE)),
        player,
        AT_ONCE);

    assertThat(listener.receive(PATIENCE))
        .extracting(Delivery::topic)
        .containsExactly("/bumper/safety_stop");
  }

  @Test
  void theClockTicksInTheRecordingsTimeThroughItsPauses() {
    listener.subscribe("/clock", BuiltInTypes.get("rosgraph_msgs/Clock"), Qos.SENSOR);

    Player.play(
        bag(at(1000, "/a", TRUE), at(1003, "/a", FALSE)),
        player,
        new Player.Options(100, Duration.ZERO, true));

    assertThat(listener.receive(PATIENCE))
        .extracting(tick -> tick.message().integer("clock.sec"))
        .containsExactly(1000L, 1001L, 1002L, 1003L);
  }

  @Test
  void neverRunsAheadOfTheRecordingAtTheChosenSpeed() {
    Recording thirtySeconds = bag(at(1000, "/a", TRUE), at(1030, "/a", FALSE));

    long startNanos = System.nanoTime();
    Player.play(thirtySeconds, player, new Player.Options(50, Duration.ZERO));

    assertThat(Duration.ofNanos(System.nanoTime() - startNanos))
        .isGreaterThanOrEqualTo(Duration.ofMillis(600));
  }

  @Test
  void keepsTheFirstMessageForASubscriberThatComesLate() throws Exception {
    Recording recording = bag(at(0, "/a", TRUE));
    Thread playing =
        new Thread(() -> Player.play(recording, player, new Player.Options(1, PATIENCE)));
    playing.start();
    while (playing.isAlive() && playing.getState() != Thread.State.TIMED_WAITING) {
      Thread.yield();
    }

    listener.subscribe("/a", BOOL, Qos.SENSOR);
    playing.join();

    assertThat(listener.receive(Duration.ZERO)).hasSize(1);
  }

  @Test
  void playsToNobodyOnceTheWaitIsOver() {
    Player.play(bag(at(0, "/a", TRUE)), player, new Player.Options(1, Duration.ofMillis(30)));

    listener.subscribe("/a", BOOL, Qos.LATCHED);
    assertThat(listener.receive(PATIENCE)).hasSize(1);
  }

  @Test
  void stopsWhenInterrupted() throws Exception {
    listener.subscribe("/a", BOOL, Qos.RELIABLE);
    Recording anHour = bag(at(1, "/a", TRUE), at(3600, "/a", FALSE));
    FutureTask<Boolean> interruptStaysSet =
        new FutureTask<>(
            () -> {
              Player.play(anHour, player, new Player.Options(1, Duration.ZERO));
              return Thread.interrupted();
            });
    Thread playing = new Thread(interruptStaysSet);
    playing.start();
    assertThat(listener.receive(PATIENCE)).hasSize(1);

    playing.interrupt();

    assertThat(interruptStaysSet.get()).isTrue();
    assertThat(listener.receive(Duration.ZERO)).isEmpty();
  }

  @Test
  void skipsWhatCannotBePublishedAndPlaysTheRest() {
    listener.subscribe("/a", BOOL, Qos.RELIABLE);
    byte[] cutShort = Arrays.copyOf(TRUE, 4);

    Player.play(
        bag(at(0, "/bad-name", TRUE), at(1, "/a", cutShort), at(2, "/a", FALSE)), player, AT_ONCE);

    assertThat(listener.receive(PATIENCE)).extracting(Delivery::cdr).containsExactly(FALSE);
  }

  @Test
  void refusesARecordingWithNothingToPublish() {
    Recording recording = bag(at(0, "/bad-name", TRUE));

    assertThatThrownBy(() -> Player.play(recording, player, AT_ONCE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no topic that can be published");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN})
  void refusesASpeedThatWouldNeverFinish(double speed) {
    assertThatThrownBy(() -> new Player.Options(speed, Duration.ZERO))
        .isInstanceOf(BadInputException.class);
  }

  private Recording bag(Delivery... deliveries) {
    Path path = folder.resolve("bag");
    try (BagWriter writer = BagWriter.create(path)) {
      Arrays.stream(deliveries).forEach(writer::write);
    }
    return Recording.open(path);
  }

  private static Delivery at(long seconds, String topic, byte[] cdr) {
    return Delivery.of(topic, TimeUnit.SECONDS.toNanos(seconds), BOOL, cdr);
  }
}
