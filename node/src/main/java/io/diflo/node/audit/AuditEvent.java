package io.diflo.node.audit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What the {@link EventLog} holds. Each component is a JSON field that users rely on. */
public sealed interface AuditEvent {
  /** The value of the field {@code event}. */
  String kind();

  /**
   * The node has read its model.
   *
   * @param latch the stop that an earlier run left behind
   */
  record Started(String node, Optional<String> latch) implements AuditEvent {
    @Override
    public String kind() {
      return "start";
    }
  }

  /**
   * A stop has begun.
   *
   * @param stampNanos the robot's time of the tick that raised it
   * @param bag where the black box is about to write it
   */
  record Stopped(
      String reason,
      String detail,
      List<String> blame,
      boolean latched,
      OptionalDouble risk,
      long stampNanos,
      Optional<String> bag)
      implements AuditEvent {
    @Override
    public String kind() {
      return "stop";
    }
  }

  /** Nothing is wrong any more. */
  record Cleared() implements AuditEvent {
    @Override
    public String kind() {
      return "clear";
    }
  }

  /** A reset or an override, as {@code kind} says, has been answered. */
  record Requested(String kind, boolean granted, Optional<String> refusal) implements AuditEvent {}

  /** An override has ended, and the stop holds again. */
  record OverrideEnded() implements AuditEvent {
    @Override
    public String kind() {
      return "override_end";
    }
  }

  /**
   * The black box has finished a bag.
   *
   * @param secondsBefore how far before the stop its inputs begin
   * @param droppedMessages how many the black box has had no room for since the node started
   */
  record BagWritten(String bag, double secondsBefore, long droppedMessages) implements AuditEvent {
    @Override
    public String kind() {
      return "bag";
    }
  }

  /** The black box could not finish a bag. */
  record BagFailed(String bag, String error) implements AuditEvent {
    @Override
    public String kind() {
      return "bag_failed";
    }
  }

  /** Events before this one are missing, since they came too fast or the disk failed. */
  record Skipped(long count) implements AuditEvent {
    @Override
    public String kind() {
      return "skipped";
    }
  }
}
