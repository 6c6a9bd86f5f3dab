package io.diflo.bench.speed;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.Value;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.util.ArrayList;
import java.util.List;

/**
 * The simulated arm's joint states, restamped at any rate. The arm is read every 10 ms, so at a
 * higher rate each reading is sent several times, and the node decodes and bins each copy.
 */
final class ArmStates {
  static final MessageType TYPE = BuiltInTypes.get("sensor_msgs/JointState");

  private static final long STEP_NANOS = 10_000_000;

  private final Simulation arm = Robot.ARM.start(2, 0);
  private Message reading = read();

  /** Stamps must rise, and land on each multiple of {@link #STEP_NANOS}. */
  Message at(long stampNanos) {
    List<Value> fields = new ArrayList<>(reading.values());
    fields.set(0, Message.builder(reading.type()).stamp(stampNanos).build().values().get(0));
    Message state = new Message(reading.type(), fields);
    if (stampNanos % STEP_NANOS == 0) {
      reading = read();
    }
    return state;
  }

  private Message read() {
    return arm.step().get(0).message();
  }
}
