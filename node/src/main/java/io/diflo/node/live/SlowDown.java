package io.diflo.node.live;

import io.diflo.model.signal.Nanos;
import java.util.OptionalLong;

/**
 * The share of each command that reaches the base. It ramps, since a step in speed is a jolt, and
 * the model could stop the robot for it.
 */
final class SlowDown {
  private static final double SHARE_PER_SECOND = 0.5;

  private final double cautionShare;
  private double share;
  private OptionalLong lastNanos = OptionalLong.empty();

  /** It starts slow, as a node starts stopped. */
  SlowDown(double cautionShare) {
    this.cautionShare = cautionShare;
    share = cautionShare;
  }

  /** The share at {@code steadyNanos}, from {@code cautionShare} to 1. */
  double follow(boolean caution, long steadyNanos) {
    double step = SHARE_PER_SECOND * Nanos.toSeconds(steadyNanos - lastNanos.orElse(steadyNanos));
    lastNanos = OptionalLong.of(steadyNanos);
    share = caution ? Math.max(cautionShare, share - step) : Math.min(1, share + step);
    return share;
  }
}
