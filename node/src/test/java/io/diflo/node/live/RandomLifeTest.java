package io.diflo.node.live;

import static io.diflo.node.TrainedRover.FAST_TICKS;
import static io.diflo.node.live.Links.editing;
import static io.diflo.node.live.Links.joints;
import static io.diflo.node.live.Links.restamping;
import static io.diflo.node.live.Links.with;
import static io.diflo.node.live.Links.without;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded lives of a node, from messages to reports: faults of the input and the model come and go,
 * among resets, overrides and restarts. No all-clear may contradict what the test has done to it.
 */
class RandomLifeTest {
  private static final long STEP_NANOS = 10_000_000;
  private static final int STATED_STEPS = 34;
  private static final int OVERRIDE_STEPS = 100;
  private static final Forecaster BROKEN = Fields.scoring(Double.NaN);
  private static final Function<Delivery, List<Delivery>> SOUND = List::of;
  private static final List<Function<Delivery, List<Delivery>>> FAULTS =
      List.of(
          d -> List.of(),
          without("/imu"),
          without("/odom"),
          editing("/joint_states", m -> joints(m, 1)),
          editing(
              "/imu", m -> with(m, "angular_velocity", b -> b.set("angular_velocity.z", 1e300))),
          restamping("/", stamp -> TrainedRover.START_NANOS),
          restamping("/odom", stamp -> stamp - 2_000_000_000));

  @TempDir Path state;

  private final Simulation rover = Robot.ROVER.start(1, TrainedRover.START_NANOS);
  private Topics topics;
  private LatchFile latchFile;
  private MonitorLoop loop;
  private Announcement latest;

  private Function<Delivery, List<Delivery>> link = SOUND;
  private Forecaster field = Fields.AT_HOME;
  private int step;
  private int faultySteps;
  private int lostWindows;
  private int overrideAskedStep = -OVERRIDE_STEPS;
  private boolean failedSinceReset;
  private boolean latchedSinceReset;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyAllClearIsEarnedAndTheNodeAlwaysRecovers(long seed) {
    Random random = new Random(new Random(seed).nextLong());
    start();
    for (int episode = 0; episode < 30; episode++) {
      link = random.nextInt(3) > 0 ? SOUND : FAULTS.get(random.nextInt(FAULTS.size()));
      faultySteps = 0;
      int luck = random.nextInt(20);
      field = luck == 0 ? BROKEN : luck < 5 ? Fields.LOST : Fields.AT_HOME;
      if (random.nextInt(15) == 0) {
        latchFile.close();
        start();
      }
      for (int steps = 1 + random.nextInt(100); steps > 0; steps--) {
        turn(random.nextInt(80) == 0, random.nextInt(150) == 0);
      }
    }
    link = SOUND;
    field = Fields.AT_HOME;
    for (int steps = 0; steps < 1300; steps++) {
      turn(false, false);
    }
    turn(true, false);
    assertThat(latest.verdict().cause()).isEmpty();
    latchFile.close();
  }

  /** Puts the parts together as {@link Node} does. */
  private void start() {
    Node.Settings settings = Rig.settings(state, "-p", "override_seconds:=1");
    var parameters = settings.parameters();
    topics = new Topics(settings.names(), TrainedRover.MODEL.layout().inputs(), parameters);
    latchFile = new LatchFile(state, Rig.DOMAIN, settings.name());
    Monitor monitor =
        new Monitor(
            TrainedRover.MODEL,
            this::forecast,
            topics.feeds(),
            latchFile.restore(),
            parameters.limits());
    var clock = new RosClock(new Clocks(this::steadyNanos, rover::nowNanos), false);
    var inputs = new InputGuard(monitor, topics, clock, input -> {});
    loop =
        new MonitorLoop(monitor, inputs, Optional.of(latchFile), topics, this::check, answer -> {});
    overrideAskedStep = -OVERRIDE_STEPS;
  }

  private List<Forecast> forecast(List<float[]> conditions) {
    failedSinceReset |= field == BROKEN;
    lostWindows = field == Fields.LOST ? lostWindows + 1 : 0;
    return field.forecast(conditions);
  }

  private void turn(boolean reset, boolean override) {
    step++;
    faultySteps = link == SOUND ? 0 : faultySteps + 1;
    List<Delivery> deliveries = new ArrayList<>();
    rover.step().forEach(reading -> deliveries.addAll(link.apply(reading)));
    if (reset) {
      deliveries.add(request(topics.reset()));
      failedSinceReset = false;
      latchedSinceReset = false;
    }
    if (override) {
      deliveries.add(request(topics.override()));
      overrideAskedStep = step;
    }
    loop.turn(deliveries, steadyNanos());
  }

  private void check(Announcement report) {
    latest = report;
    latchedSinceReset |=
        report.verdict().cause().map(Stop::reason).filter(Reason::latches).isPresent();
    if (report.stop().isPresent()) {
      return;
    }
    assertThat(faultySteps).as("steps of bad input, at %d", step).isLessThan(STATED_STEPS);
    assertThat(failedSinceReset).as("a failure without a reset, at %d", step).isFalse();
    if (latchedSinceReset || lostWindows >= FAST_TICKS) {
      assertThat(report.verdict().isOverridden()).as("an override, at %d", step).isTrue();
      assertThat(step - overrideAskedStep).as("its age, at %d", step).isLessThan(OVERRIDE_STEPS);
    }
  }

  private static Delivery request(Topics.Topic topic) {
    return Delivery.of(topic.name(), 0, Message.builder(topic.type()).build());
  }

  private long steadyNanos() {
    return step * STEP_NANOS;
  }
}
