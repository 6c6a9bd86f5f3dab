package io.diflo.node.monitor;

import io.diflo.msgs.schema.Message;

/** A {@code nav_msgs/Odometry} message, and the robot's time at which its pose held. */
public record StampedOdometry(long stampNanos, Message message) {}
