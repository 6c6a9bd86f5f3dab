package io.diflo.node.live;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Repeats the last message of each topic that is published only on change. The black box forgets
 * what is half a minute old, and its bag could not be replayed without them.
 */
final class HeldInputs {
  private static final long REPEAT_NANOS = Nanos.of(0.5);

  private final Set<String> topics;
  private final Map<String, Delivery> last = new LinkedHashMap<>();
  private long repeatedNanos;

  HeldInputs(Set<String> topics, long steadyNanos) {
    this.topics = topics;
    repeatedNanos = steadyNanos;
  }

  /** Notes {@code input}, and returns the messages that are due again. */
  List<Delivery> dueAfter(Delivery input, long steadyNanos) {
    if (topics.contains(input.topic())) {
      last.put(input.topic(), input);
    }
    if (steadyNanos - repeatedNanos < REPEAT_NANOS) {
      return List.of();
    }
    repeatedNanos = steadyNanos;
    return List.copyOf(last.values());
  }
}
