package io.diflo.model.signal;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are in milliseconds. The grid has a tick every 20, and a channel times out after 250. */
class ResamplerTest {
  private static final long MILLI = 1_000_000;
  private static final MessageType JOINTS = BuiltInTypes.get("sensor_msgs/JointState");
  private static final InputTopic TOPIC = InputTopic.of("/joints", JOINTS, true);

  private final List<Tick> ticks = new ArrayList<>();
  private Resampler resampler = watching("a");

  private Resampler watching(String... joints) {
    List<Feed> feeds =
        Stream.of(joints)
            .map(joint -> new Feed(joint, TOPIC, position(joint), 250 * MILLI))
            .toList();
    return new Resampler(feeds, 20 * MILLI, ticks::add);
  }

  private static Probe position(String joint) {
    return new Probe(
        List.of(FieldPath.keyed("position", joint)), Optional.empty(), Optional.empty());
  }

  private void send(String joint, long stamp, long received, double position) {
    Message message =
        Message.builder(JOINTS)
            .stamp(stamp * MILLI)
            .setTexts("name", List.of(joint))
            .set("position", new double[] {position})
            .build();
    resampler.accept(Delivery.of("/joints", received * MILLI, message));
  }

  /** Sends each stamp as its own value, received on time. */
  private void send(long... stamps) {
    LongStream.of(stamps).forEach(stamp -> send("a", stamp, stamp, (double) stamp));
  }

  private List<String> described() {
    return ticks.stream()
        .map(
            tick ->
                tick instanceof Tick.Sample sample
                    ? tick.at().stampNanos() / MILLI
                        + Arrays.toString(sample.values())
                        + sample.imputation().orElse("")
                    : ((Tick.InputFault) tick).cause().toString())
        .toList();
  }

  @Test
  void aTickTakesTheMeanSinceTheLastOneAndNothingFromItsFuture() {
    send(1010, 1020, 1025, 1065);

    assertThat(described()).containsExactly("1020[1015.0]", "1040[1025.0]", "1060[1025.0]");
  }

  @Test
  void aSilenceIsAGapThatNoHeldValueCrosses() {
    send(1000, 1020, 2000, 2020);

    assertThat(described())
        .containsExactly("1000[1000.0]", "1020[1020.0]", "STALE", "2000[2000.0]", "2020[2020.0]");
  }

  @Test
  void aValueThatStillWaitedForItsTickDoesNotCrossASilenceEither() {
    send(1000, 1005, 2005, 2025);

    assertThat(described()).containsExactly("1000[1000.0]", "STALE", "2020[2005.0]");
  }

  @Test
  void aValueThatIsNotFiniteCountsAsMissingAndMarksItsTick() {
    send(1000, 1010);
    send("a", 1020, 1020, Double.NaN);
    send("a", 1040, 1040, 1e300);
    send(1080);

    assertThat(described())
        .containsExactly(
            "1000[1000.0]",
            "1020[1010.0]a is NaN",
            "1040[1010.0]a is 1.0E300",
            "1060[1010.0]a is 1.0E300",
            "1080[1080.0]");
  }

  @Test
  void invalidValuesForLongerThanTheTimeoutAreAGap() {
    send(1000);
    LongStream.range(51, 65).forEach(i -> send("a", 20 * i, 20 * i, Double.NaN));

    assertThat(described()).endsWith("1240[1000.0]a is NaN", "INVALID", "INVALID");
  }

  @Test
  void aRepeatedStampAddsNoTick() {
    send(1000, 1020, 1020, 1020, 1040);

    assertThat(ticks)
        .extracting(tick -> tick.at().stampNanos() / MILLI)
        .containsExactly(1000L, 1020L, 1040L);
  }

  @Test
  void aMessageThatWasOvertakenCountsOnceAndIsNeverHeld() {
    send(1000, 1015);
    send("a", 1005, 1016, 1005);
    send(1060);

    assertThat(described())
        .containsExactly("1000[1000.0]", "1020[1010.0]", "1040[1015.0]", "1060[1060.0]");
  }

  @Test
  void aStampLeftAtZeroTakesTheRobotsTime() {
    send(1000, 1010);
    send("a", 0, 1012, 1030);
    send(1040);

    assertThat(described()).containsExactly("1000[1000.0]", "1020[1020.0]", "1040[1040.0]");
  }

  @Test
  void stampsThatStayAtZeroStopTheClock() {
    send(1000);
    LongStream.range(1, 20).forEach(i -> send("a", 0, 1000 + 20 * i, 1));

    assertThat(described()).containsExactly("1000[1000.0]", "CLOCK");
  }

  @ParameterizedTest
  @ValueSource(longs = {1_700_000_000_000L, 100})
  void aClockThatIsSetBreaksTheGridOnceAndInventsNoSamples(long newTime) {
    send(5000);
    send("a", newTime, 5020, 1);
    send("a", newTime + 20, 5040, 2);

    assertThat(described())
        .containsExactly("5000[5000.0]", "CLOCK", newTime + "[1.0]", (newTime + 20) + "[2.0]");
  }

  @Test
  void twoArmsShareATopicAndOneGoingSilentIsAGap() {
    resampler = watching("a", "b");
    send("b", 1000, 1000, -1);
    send(LongStream.range(50, 70).map(i -> 20 * i).toArray());

    assertThat(described())
        .startsWith("1000[1000.0, -1.0]")
        .contains("1240[1240.0, -1.0]")
        .endsWith("STALE");
  }

  @Test
  void aSlopeIgnoresTheWrapABurstAndAGap() {
    Slope slope = new Slope(360, 20 * MILLI, 250 * MILLI);

    assertThat(slope.after(0, 178)).isEmpty();
    assertThat(slope.after(20 * MILLI, -178)).hasValue(200);
    assertThat(slope.after(20 * MILLI + 1, -176)).hasValue(200);
    assertThat(slope.after(40 * MILLI, -170)).hasValue(400);
    assertThat(slope.after(60 * MILLI, Double.NaN).orElseThrow()).isNaN();
    assertThat(slope.after(80 * MILLI, -160)).hasValue(250);
    assertThat(slope.after(900 * MILLI, 90)).isEmpty();
  }

  @Test
  void aVersionOfTheTypeWithoutAHeaderIsInvalid() {
    MessageType older = MessageType.parse(JOINTS.name(), "string[] name\nfloat64[] position");
    resampler.accept(Delivery.of("/joints", 0, Message.builder(older).build()));

    assertThat(described()).containsExactly("INVALID");
    assertThat(((Tick.InputFault) ticks.get(0)).detail()).contains("/joints", "no header");
  }
}
