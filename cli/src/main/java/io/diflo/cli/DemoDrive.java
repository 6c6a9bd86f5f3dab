package io.diflo.cli;

import io.diflo.msgs.schema.Message;
import io.diflo.sim.Fault;
import io.diflo.sim.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The live part of the demo: a normal drive, a fault, and the stop. */
final class DemoDrive {
  private static final double NORMAL_SECONDS = 15;
  private static final double PATIENCE_SECONDS = 20;
  private static final double CRUISING_METERS_PER_SECOND = 0.4;
  private static final double RESTING_METERS_PER_SECOND = 0.005;

  private final Simulation rover;
  private final LiveRobot robot;
  private final Consumer<String> out;
  private long shownSecond;

  DemoDrive(Simulation rover, LiveRobot robot, Consumer<String> out) {
    this.rover = rover;
    this.robot = robot;
    this.out = out;
  }

  /** Whether all went as it should. */
  boolean perform() {
    if (!driveUntil(() -> !robot.isStopped(), PATIENCE_SECONDS)) {
      return fail("The node never gave the all-clear: " + verdict());
    }
    double clearSeconds = robot.seconds();
    BooleanSupplier ready =
        () ->
            robot.seconds() - clearSeconds >= NORMAL_SECONDS
                && rover.speed() > CRUISING_METERS_PER_SECOND;
    int holds = 0;
    while (driveUntil(() -> robot.isStopped() || ready.getAsBoolean(), 3 * PATIENCE_SECONDS)
        && robot.isStopped()) {
      // A busy machine can starve the node. That is a true stop, and it passes by itself.
      holds++;
      if (!driveUntil(() -> !robot.isStopped(), 2)) {
        return fail("The healthy rover was stopped: " + verdict());
      }
    }
    out.accept(
        "Drove normally for %.0f s %s. Now the left wheel starts to slip, which its encoder cannot see."
            .formatted(
                robot.seconds() - clearSeconds,
                holds == 0 ? "without a stop" : "with " + holds + " brief hold(s)"));
    return slip();
  }

  private boolean slip() {
    double faultSeconds = robot.seconds();
    double speed = rover.speed();
    rover.inject(new Fault(Fault.Kind.WHEEL_SLIP, 0, 1, Optional.empty()));
    BooleanSupplier latched = () -> robot.status().filter(s -> s.bool("latched")).isPresent();
    if (!driveUntil(latched, PATIENCE_SECONDS)) {
      return fail("The fault was not caught.");
    }
    double stopSeconds = robot.seconds();
    // The blame follows the stop in a later status.
    driveUntil(() -> robot.status().filter(s -> !s.texts("blame").isEmpty()).isPresent(), 1);
    out.accept("STOP after %.2f s, %s".formatted(stopSeconds - faultSeconds, verdict()));
    if (!driveUntil(() -> rover.speed() < RESTING_METERS_PER_SECOND, 2)) {
      return fail("The rover did not come to rest.");
    }
    out.accept(
        "The robot stopped: from %.2f m/s to rest, %.2f s after the fault began."
            .formatted(speed, robot.seconds() - faultSeconds));
    return true;
  }

  private boolean driveUntil(BooleanSupplier goal, double mostSeconds) {
    double endSeconds = robot.seconds() + mostSeconds;
    while (!goal.getAsBoolean()) {
      if (robot.seconds() > endSeconds) {
        return false;
      }
      robot.step();
      if ((long) robot.seconds() > shownSecond) {
        shownSecond = (long) robot.seconds();
        double risk = robot.status().map(s -> s.number("risk")).orElse(Double.NaN);
        out.accept(
            "  %3d s  %.2f m/s  risk %s  %s"
                .formatted(
                    shownSecond,
                    rover.speed(),
                    Double.isNaN(risk) ? "   -" : "%.2f".formatted(risk),
                    robot.isStopped() ? verdict() : "clear"));
      }
    }
    return true;
  }

  private String verdict() {
    return robot.status().map(DemoDrive::words).orElse("no word from the node yet");
  }

  private static String words(Message status) {
    List<String> blame = status.texts("blame");
    return status.text("reason")
        + ": "
        + status.text("detail")
        + (blame.isEmpty() ? "" : "; look at " + String.join(", ", blame));
  }

  private boolean fail(String why) {
    out.accept(why);
    return false;
  }
}
