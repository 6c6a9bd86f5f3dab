package io.diflo.model.signal;

import java.util.List;
import java.util.Optional;

/**
 * One value of a mode, whose channel is 1 in that mode and 0 in the others. Modes have no order, so
 * their numbers would mislead a model.
 *
 * @param name of the whole mode
 * @param known every value that training saw
 */
public record Mode(String name, String value, List<String> known) {
  public Mode {
    known = List.copyOf(known);
  }

  /** The channels of a mode that takes the {@code known} values. Of two, one says it all. */
  public static List<Channel> channels(Channel whole, Silence silence, List<String> known) {
    return known.stream()
        .skip(known.size() == 2 ? 1 : 0)
        .map(
            value ->
                new Channel(
                    whole.name() + "=" + value,
                    whole.source(),
                    whole.column(),
                    true,
                    whole.timeoutSeconds(),
                    Optional.empty(),
                    Optional.of(
                        new Control(silence, Optional.of(new Mode(whole.name(), value, known))))))
        .toList();
  }

  /** NaN for a value that training never saw. */
  double indicator(String seen) {
    if (!known.contains(seen)) {
      return Double.NaN;
    }
    return seen.equals(value) ? 1 : 0;
  }

  String describeUnknown(String seen) {
    return "%s is '%s', a mode that training never saw (it saw '%s')"
        .formatted(name, seen, String.join("', '", known));
  }
}
