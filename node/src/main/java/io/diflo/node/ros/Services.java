package io.diflo.node.ros;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The services of a node. A thread of the transport's own answers them, one call at a time. */
public interface Services {
  /** Lets {@code ros2 param} read these, and refuses every change. Call it once at most. */
  void offerParameters(List<DeclaredParameter> parameters);

  /**
   * Offers a {@code std_srvs/Trigger} under an absolute name.
   *
   * @param action acts on a call, and returns why it was refused, or nothing if it succeeded
   */
  void offerTrigger(String name, Supplier<Optional<String>> action);
}
