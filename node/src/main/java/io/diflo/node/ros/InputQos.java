package io.diflo.node.ros;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import java.util.List;

/** How to subscribe to a model's input. */
public final class InputQos {
  private InputQos() {}

  /**
   * The subscriptions that {@code topic} needs. A held value is sent once, and so must not be lost.
   * A latched reader gets it after a late start, but hears no publisher that does not latch, so a
   * reliable one stands beside it. To hear a value twice does no harm.
   */
  public static List<Qos> of(String topic, List<Feed> feeds) {
    return Inputs.heldTopicNames(feeds).contains(topic)
        ? List.of(Qos.LATCHED, Qos.RELIABLE)
        : List.of(Qos.SENSOR);
  }
}
