package io.diflo.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LinkageTest {
  private static final Linkage LINKAGE = new Linkage(6, 2.5, 1);

  @Test
  void conservesEnergyWhileTumblingUnforced() {
    var angles = new Joints(0.3, 1.0, -0.7);
    var speeds = new Joints(2, -1, 3);
    double initialJoules = joules(angles, speeds);
    double fastest = 0;
    double dt = 1e-5;
    for (int step = 1; step <= 200_000; step++) {
      Joints accelerations = LINKAGE.accelerations(Linkage.Posture.of(angles), speeds, Joints.ZERO);
      speeds = speeds.plus(accelerations.times(dt));
      angles = angles.plus(speeds.times(dt));
      fastest = Math.max(fastest, speeds.largestMagnitude());
      if (step % 10_000 == 0) {
        assertThat(joules(angles, speeds)).isCloseTo(initialJoules, within(0.02));
      }
    }
    assertThat(fastest).isGreaterThan(6);
  }

  @Test
  void inverseDynamicsUndoForwardDynamics() {
    var posture = Linkage.Posture.of(new Joints(0.3, 1.0, -0.7));
    var speeds = new Joints(2, -1, 3);
    var torques = new Joints(5, -20, 7);
    Joints accelerations = LINKAGE.accelerations(posture, speeds, torques);
    Joints error = LINKAGE.torques(posture, speeds, accelerations).minus(torques);
    assertThat(error.largestMagnitude()).isLessThan(1e-12);
  }

  /** The energy from first principles: each rod is cut into point masses. */
  private static double joules(Joints angles, Joints speeds) {
    int pieces = 500;
    double joules = LINKAGE.toolKg() * joulesPerKg(angles, speeds, 1, 1);
    for (int piece = 0; piece < pieces; piece++) {
      double share = (piece + 0.5) / pieces;
      joules += LINKAGE.upperArmKg() / pieces * joulesPerKg(angles, speeds, share, 0);
      joules += LINKAGE.forearmKg() / pieces * joulesPerKg(angles, speeds, 1, share);
    }
    for (int joint = 0; joint < 3; joint++) {
      joules += Linkage.ROTOR_KG_M2.get(joint) * Math.pow(speeds.get(joint), 2) / 2;
    }
    return joules;
  }

  private static double joulesPerKg(Joints angles, Joints speeds, double upper, double fore) {
    double dt = 1e-7;
    double[] here = point(angles, upper, fore);
    double[] next = point(angles.plus(speeds.times(dt)), upper, fore);
    double joules = Mechanism.GRAVITY * here[2];
    for (int axis = 0; axis < 3; axis++) {
      joules += Math.pow((next[axis] - here[axis]) / dt, 2) / 2;
    }
    return joules;
  }

  private static double[] point(Joints q, double upperShare, double foreShare) {
    double upper = upperShare * Linkage.UPPER_ARM_METRES;
    double fore = foreShare * Linkage.FOREARM_METRES;
    double out = upper * Math.cos(q.shoulder()) + fore * Math.cos(q.shoulder() + q.elbow());
    double up = upper * Math.sin(q.shoulder()) + fore * Math.sin(q.shoulder() + q.elbow());
    return new double[] {out * Math.cos(q.waist()), out * Math.sin(q.waist()), up};
  }
}
