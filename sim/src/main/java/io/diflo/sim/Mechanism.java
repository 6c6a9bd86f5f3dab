package io.diflo.sim;

import io.diflo.msgs.schema.Message;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What sets one robot apart from another: its body, its controller, its task and its sensors. */
interface Mechanism {
  /** The period of the controllers and of the integrator. */
  double TICK_SECONDS = 0.002;

  /** In m/s². */
  double GRAVITY = 9.81;

  /** Advances by {@link #TICK_SECONDS}, either at work or braking and holding still. */
  void tick(boolean stopped);

  /** Reads the sensors that are due in this 10 ms step, and hands over each topic's message. */
  void publish(long step, BiConsumer<String, Message.Builder> publisher);

  /** See {@link Simulation#setSpeedShare}. */
  default void setSpeedShare(double share) {
    throw new UnsupportedOperationException("this robot takes no velocity commands");
  }

  /** See {@link Simulation#command()}. */
  default Optional<Message> command() {
    return Optional.empty();
  }

  /** See {@link Simulation#speed()}. */
  double speed();
}
