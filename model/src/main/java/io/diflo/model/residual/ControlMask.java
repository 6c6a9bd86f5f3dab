package io.diflo.model.residual;

import io.diflo.model.flow.Residuals;
import io.diflo.model.flow.SolveGraph.ResidualOps;
import io.diflo.model.flow.SolveGraph.ResidualOutputs;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.FeatureLayout;
import java.util.List;

/**
 * Zeroes the residuals of commands and modes. Somebody chooses those, so no step in one is a
 * surprise. A robot that does not follow them shows in the residuals of the measured channels.
 */
public final class ControlMask {
  private final boolean hasControls;
  private final float[] factors;

  public ControlMask(FeatureLayout layout) {
    List<Channel> channels = layout.inputs().channels();
    hasControls = channels.stream().anyMatch(channel -> channel.control().isPresent());
    factors = new float[Residuals.SCORES.size() * channels.size()];
    for (int r = 0; r < factors.length; r++) {
      factors[r] = channels.get(r % channels.size()).control().isPresent() ? 0 : 1;
    }
  }

  public ResidualOps applyTo(ResidualOps residuals) {
    if (!hasControls) {
      return residuals;
    }
    return (tf, features) -> {
      ResidualOutputs all = residuals.of(tf, features);
      return new ResidualOutputs(tf.math.mul(all.values(), tf.constant(factors)), all.deviations());
    };
  }

  void applyTo(float[] residuals) {
    for (int r = 0; r < residuals.length; r++) {
      residuals[r] *= factors[r];
    }
  }
}
