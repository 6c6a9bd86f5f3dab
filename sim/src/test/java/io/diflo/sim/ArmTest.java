package io.diflo.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ArmTest {
  @Test
  void holdingAPayloadTakesItsWeightTimesItsLever() {
    SensorLog empty = held();
    SensorLog loaded = held(SensorLog.fault(Fault.Kind.PAYLOAD, 0));
    double upper = settled(loaded, "position", "shoulder");
    double fore = upper + settled(loaded, "position", "elbow");
    double reachMetres = 0.42 * Math.cos(upper) + 0.39 * Math.cos(fore);
    assertThat(settled(loaded, "effort", "shoulder") - settled(empty, "effort", "shoulder"))
        .isCloseTo(9.81 * reachMetres, withinPercentage(1));
  }

  @Test
  void aWeakMotorNeedsMoreEffortToHoldTheSamePose() {
    SensorLog weak = held(SensorLog.fault(Fault.Kind.WEAK_ACTUATOR, 0));
    assertThat(settled(weak, "effort", "elbow"))
        .isCloseTo(settled(held(), "effort", "elbow") / 0.6, withinPercentage(2));
  }

  @Test
  void aWornJointTakesTwiceItsFriction() {
    SensorLog healthy = SensorLog.of(Robot.ARM, 1, 20);
    double[] speed = healthy.joint("velocity", "elbow");
    double[] normal = healthy.joint("effort", "elbow");
    double[] worn =
        SensorLog.of(Robot.ARM, 1, 20, SensorLog.fault(Fault.Kind.FRICTION, 0))
            .joint("effort", "elbow");
    double extraOverNominal =
        healthy
            .samples()
            .filter(i -> Math.abs(speed[i]) > 0.2)
            .mapToDouble(i -> (worn[i] - normal[i]) / (2 * Math.signum(speed[i]) + 2.5 * speed[i]))
            .average()
            .orElseThrow();
    assertThat(extraOverNominal).isCloseTo(1, within(0.12));
  }

  @Test
  void aCollisionLoadsTheElbowBrieflyByItsForceTimesTheForearm() {
    SensorLog calm = held();
    SensorLog hit = held(SensorLog.fault(Fault.Kind.COLLISION, 1));
    double[] extra =
        calm.samples()
            .mapToDouble(i -> hit.joint("effort", "elbow")[i] - calm.joint("effort", "elbow")[i])
            .toArray();
    assertThat(SensorLog.statistics(extra).getMax()).isCloseTo(80 * 0.39, withinPercentage(20));
    assertThat(extra[extra.length - 1]).isCloseTo(0, within(0.01));
  }

  private static SensorLog held(Fault... faults) {
    Simulation simulation = Robot.ARM.start(1, 0);
    Arrays.stream(faults).forEach(simulation::inject);
    simulation.setStopped(true);
    return new SensorLog(Robot.ARM, simulation, 6);
  }

  private static double settled(SensorLog trace, String field, String joint) {
    return Arrays.stream(trace.joint(field, joint)).skip(3 * SensorLog.HZ).average().orElseThrow();
  }
}
