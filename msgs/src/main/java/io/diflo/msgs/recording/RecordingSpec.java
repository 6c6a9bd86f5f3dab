package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.regex.Matcher;

/**
 * A recording's name as a user writes it: {@code PATH[,FROM:=TO]...[@FROM:TO]}. A file that really
 * has such a name is taken as it is.
 */
record RecordingSpec(String path, Remapping remapping, RangeSuffix range) {
  static RecordingSpec parse(String spec) {
    int at = spec.lastIndexOf('@');
    if (at > 0 && !Location.exists(spec)) {
      RecordingSpec unranged = unranged(spec.substring(0, at));
      if (Location.exists(unranged.path)) {
        return new RecordingSpec(unranged.path, unranged.remapping, RangeSuffix.atEndOf(spec));
      }
    }
    return unranged(spec);
  }

  /** What this names of {@code whole}. Rules that rename nothing are a mistake. */
  Recording remap(Recording whole) {
    if (!remapping.isEmpty() && !remapping.appliesTo(whole)) {
      throw new BadInputException(
          "%s: no topic matches %s (it has %s)"
              .formatted(
                  whole.name(),
                  remapping.suffix().substring(1),
                  String.join(", ", whole.topics().stream().map(Topic::name).toList())));
    }
    return whole.remapped(remapping);
  }

  private static RecordingSpec unranged(String spec) {
    Matcher rules = Remapping.SUFFIX.matcher(spec);
    if (Location.exists(spec) || !rules.find()) {
      return new RecordingSpec(spec, Remapping.NONE, RangeSuffix.WHOLE);
    }
    return new RecordingSpec(
        spec.substring(0, rules.start()),
        Remapping.parse(List.of(rules.group().substring(1).split(",", -1))),
        RangeSuffix.WHOLE);
  }
}
