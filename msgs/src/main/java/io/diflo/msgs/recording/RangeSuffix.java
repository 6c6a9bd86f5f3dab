package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code @10:95} after a recording's name: seconds from its first message. The end is left out,
 * so {@code @:60} and {@code @60:} share no message.
 */
record RangeSuffix(String suffix, long fromNanos, long toNanos) {
  static final RangeSuffix WHOLE = new RangeSuffix("", 0, Long.MAX_VALUE);

  private static final String SECONDS = "(\\d{1,9}(?:\\.\\d{0,9})?|\\.\\d{1,9})?";
  private static final Pattern SYNTAX = Pattern.compile("@" + SECONDS + ":" + SECONDS);

  /** Reads the text from the last {@code @} of {@code spec} on. */
  static RangeSuffix atEndOf(String spec) {
    String suffix = spec.substring(spec.lastIndexOf('@'));
    Matcher ends = SYNTAX.matcher(suffix);
    if (!ends.matches()) {
      throw new BadInputException(spec + ": a range is in seconds, such as @10:95, @10: or @:95");
    }
    RangeSuffix range =
        new RangeSuffix(suffix, nanos(ends.group(1), 0), nanos(ends.group(2), Long.MAX_VALUE));
    if (range.fromNanos >= range.toNanos) {
      throw new BadInputException(spec + ": the range must end after it starts");
    }
    return range;
  }

  /** {@code name} without the range at its end, if it has one. */
  static String removeFrom(String name) {
    int at = Math.max(0, name.lastIndexOf('@'));
    return SYNTAX.matcher(name.substring(at)).matches() ? name.substring(0, at) : name;
  }

  /** The part of a recording's span that is in this range. */
  TimeSpan within(TimeSpan whole) {
    if (whole.isEmpty() || fromNanos > whole.lengthNanos()) {
      return TimeSpan.NONE;
    }
    long start = whole.firstNanos();
    return new TimeSpan(start + fromNanos, start + Math.min(toNanos - 1, whole.lengthNanos()));
  }

  private static long nanos(@Nullable String seconds, long otherwise) {
    return seconds == null ? otherwise : new BigDecimal(seconds).movePointRight(9).longValueExact();
  }
}
