package io.diflo.sim;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Optional;

/**
 * One run of a simulated robot, which goes about its work until told to stop. It has no clock or
 * thread of its own, and is not thread-safe. The same seed and the same calls give the same bytes.
 */
public interface Simulation {
  /**
   * Advances 10 ms and returns the messages published in them. They are stamped with the new {@link
   * #nowNanos()} and received 1 to 3 ms later, in order.
   */
  List<Delivery> step();

  /** The simulated time: the start plus 10 ms for each step taken. */
  long nowNanos();

  /**
   * Brakes hard and holds still, or goes back to work. A healthy robot is at rest within 0.6 s.
   * Normal runs make the same stop a few times a minute, so that a model learns it as normal.
   */
  void setStopped(boolean stop);

  /**
   * Scales the rover's wheel commands, as a command gate between its planner and its base would.
   *
   * @throws UnsupportedOperationException for the arm, which takes no velocity commands
   */
  void setSpeedShare(double share);

  /** The {@code geometry_msgs/Twist} that the rover's wheels are asked for. The arm has none. */
  Optional<Message> command();

  /** The true speed, never negative: m/s of the base's centre, or rad/s of the fastest joint. */
  double speed();

  /**
   * Adds a fault to any that the robot already has. One whose onset has passed begins now.
   *
   * @throws io.diflo.msgs.error.BadInputException if the robot lacks the fault's kind or target
   */
  void inject(Fault fault);
}
