package io.diflo.node.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.signal.Series;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.live.Links;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.sim.Fault;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trained model replays a simulated rover whose messages are tampered with on their way. */
class ReplayTest {
  private static final long SECOND = 1_000_000_000;
  private static final Fault FRICTION = new Fault(Fault.Kind.FRICTION, 10, 3, Optional.empty());

  @TempDir Path folder;

  private final List<Assessment> ticks = new ArrayList<>();
  private int bags;

  private Recording record(int seconds, Function<Delivery, List<Delivery>> link, Fault... faults) {
    Path path = folder.resolve("bag" + bags++);
    Simulation rover = Robot.ROVER.start(1, TrainedRover.START_NANOS);
    Stream.of(faults).forEach(rover::inject);
    try (BagWriter bag = BagWriter.create(path)) {
      for (int step = 0; step < 100 * seconds; step++) {
        rover.step().forEach(delivery -> link.apply(delivery).forEach(bag::write));
      }
    }
    return Recording.open(path);
  }

  private Outcome replay(Recording bag) {
    ticks.clear();
    return Replay.run(TrainedRover.MODEL, TrainedRover.FIELD, bag, ticks::add);
  }

  private static long millis(Delivery delivery) {
    return (delivery.message().stampNanos().orElseThrow() - TrainedRover.START_NANOS) / 1_000_000;
  }

  private static Delivery imu(Delivery delivery, String field, double value) {
    String vector = field.substring(0, field.indexOf('.'));
    Message message = Links.with(delivery.message(), vector, b -> b.set(field, value));
    return Delivery.of(delivery.topic(), delivery.receivedNanos(), message);
  }

  private static boolean isImuAt(Delivery delivery, LongPredicate millis) {
    return delivery.topic().equals("/imu") && millis.test(millis(delivery));
  }

  private static double latchSeconds(Outcome outcome) {
    return outcome.stops().stream()
        .filter(event -> event.stop().reason() == Reason.EXTRAPOLATION)
        .findFirst()
        .orElseThrow()
        .seconds();
  }

  @Test
  void aNanEverySecondDoesNotDelayTheLatchOfASlowFault() {
    double clean = latchSeconds(replay(record(25, List::of, FRICTION)));

    Outcome flaky =
        replay(
            record(
                25,
                d ->
                    List.of(
                        isImuAt(d, ms -> ms % 1000 == 0)
                            ? imu(d, "angular_velocity.z", Double.NaN)
                            : d),
                FRICTION));

    assertThat(flaky.stops().get(0).stop().reason()).isEqualTo(Reason.INVALID_INPUT);
    assertThat(latchSeconds(flaky)).isCloseTo(clean, within(0.1));
  }

  @Test
  void anImpactLatchesWithItsBlameThoughANanFollowsIt() {
    Function<Delivery, List<Delivery>> link =
        d -> {
          if (isImuAt(d, ms -> ms > 3000 && ms <= 3040)) {
            return List.of(imu(d, "linear_acceleration.x", 160));
          }
          return List.of(
              isImuAt(d, ms -> ms == 3050) ? imu(d, "angular_velocity.z", Double.NaN) : d);
        };

    Outcome outcome = replay(record(4, link));

    assertThat(latchSeconds(outcome)).isBetween(3.0, 3.3);
    assertThat(outcome.stops().get(outcome.stops().size() - 1).stop().blame()).isNotEmpty();
  }

  @Test
  void oneWildMessageStopsNothing() {
    assertThat(replay(record(6, d -> List.of(jolted(d, 3000, 3000)))).stops()).isEmpty();
  }

  @Test
  void aJoltThatLastsLatches() {
    assertThat(latchSeconds(replay(record(4, d -> List.of(jolted(d, 3000, 3020))))))
        .isBetween(3.0, 3.1);
  }

  @Test
  void oneWildMessageOnEachOfTwoTopicsLatches() {
    Function<Delivery, List<Delivery>> link =
        d -> {
          if (d.topic().equals("/joint_states") && millis(d) == 3000) {
            Message hit =
                Links.with(d.message(), "effort", b -> b.set("effort", new double[] {90, 90}));
            return List.of(Delivery.of(d.topic(), d.receivedNanos(), hit));
          }
          return List.of(jolted(d, 3000, 3000));
        };

    assertThat(latchSeconds(replay(record(4, link)))).isBetween(2.9, 3.1);
  }

  private static Delivery jolted(Delivery delivery, long firstMillis, long lastMillis) {
    return isImuAt(delivery, ms -> ms >= firstMillis && ms <= lastMillis)
        ? imu(delivery, "linear_acceleration.x", 160)
        : delivery;
  }

  @Test
  void nothingIsLearnedFromATickWithANan() {
    Recording bag =
        record(
            2,
            d ->
                List.of(
                    isImuAt(d, ms -> ms == 1000) ? imu(d, "angular_velocity.z", Double.NaN) : d));

    Series series = Series.of(bag, TrainedRover.MODEL.layout().inputs(), SECOND / 50);

    assertThat(series.stretches()).hasSize(2);
    assertThat(series.samples())
        .noneMatch(tick -> tick.at().stampNanos() == TrainedRover.START_NANOS + SECOND);
  }

  @Test
  void aPauseOfAllInputsIsOneStopWithNoScoresFromInsideIt() {
    Outcome outcome =
        replay(record(5, d -> millis(d) > 2000 && millis(d) < 4000 ? List.of() : List.of(d)));

    assertThat(outcome.stops().get(0).stop().reason()).isEqualTo(Reason.STALE_INPUT);
    assertThat(ticks)
        .filteredOn(tick -> tick.reading().isPresent() || tick.stop().isEmpty())
        .allMatch(tick -> tick.at().receivedNanos() - tick.at().stampNanos() < SECOND / 10);
  }

  @Test
  void inputThatIsLateIsAStopAsItWouldBeLiveUnlessTheLimitAllowsIt() {
    Recording late =
        record(
            3, d -> List.of(Delivery.of(d.topic(), d.receivedNanos() + 2 * SECOND, d.message())));

    assertThat(replay(late).stops())
        .extracting(event -> event.stop().reason())
        .containsExactly(Reason.CLOCK);
    assertThat(ticks).allMatch(tick -> tick.stop().isPresent());

    var lenient = StopPolicy.Limits.DEFAULT.withMaxInputDelay(Duration.ofSeconds(3));
    assertThat(
            Replay.run(TrainedRover.MODEL, TrainedRover.FIELD, late, lenient, d -> {}, t -> {})
                .stops())
        .isEmpty();
  }

  @Test
  void messagesRecordedBeforeTheRecorderKnewTheTimeSetNoBaseline() {
    Function<Delivery, List<Delivery>> link =
        d -> {
          long receivedNanos = millis(d) < 130 ? 0 : (5_000_000 + millis(d)) * 1_000_000;
          return List.of(Delivery.of(d.topic(), receivedNanos, d.message()));
        };

    assertThat(replay(record(2, link)).stops()).isEmpty();
  }

  /** A simulator at half speed, recorded on a wall clock that is a year ahead. */
  private static List<Delivery> slowly(Delivery delivery, boolean withClock) {
    long stampNanos = delivery.message().stampNanos().orElseThrow();
    long wallNanos = 2 * stampNanos - TrainedRover.START_NANOS + Duration.ofDays(365).toNanos();
    Message time =
        Message.builder(BuiltInTypes.get("rosgraph_msgs/Clock"))
            .set("clock.sec", stampNanos / SECOND)
            .set("clock.nanosec", stampNanos % SECOND)
            .build();
    Delivery input = Delivery.of(delivery.topic(), wallNanos, delivery.message());
    return withClock ? List.of(Delivery.of("/clock", wallNanos, time), input) : List.of(input);
  }

  @Test
  void aSlowSimulatorIsLateOnlyIfItsClockWasNotRecorded() {
    assertThat(replay(record(3, d -> slowly(d, true))).stops()).isEmpty();
    assertThat(replay(record(3, d -> slowly(d, false))).stops())
        .extracting(event -> event.stop().reason())
        .containsExactly(Reason.CLOCK);
  }
}
