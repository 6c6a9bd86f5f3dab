package io.diflo.msgs.recording;

import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.Optional;

/**
 * A computer without a battery starts in 1970, and its clock is set in mid-recording. The receive
 * times before that step are moved up to meet those after it, so that ranges, durations and
 * reported times mean what they seem to. Stamps stay as they are, so no window spans the step.
 *
 * @param lastEarlyNanos the last receive time before the step
 */
record ClockStep(long lastEarlyNanos, long shiftNanos) {
  static final ClockStep NONE = new ClockStep(Long.MIN_VALUE, 0);

  private static final long YEAR_1980_NANOS = 315_532_800_000_000_000L;
  private static final long YEAR_2000_NANOS = 946_684_800_000_000_000L;
  private static final long SEAM_NANOS = 1_000_000;

  static ClockStep in(MergedFiles parts) {
    TimeSpan whole = parts.span();
    if (whole.firstNanos() >= YEAR_1980_NANOS || whole.lastNanos() < YEAR_2000_NANOS) {
      return NONE;
    }
    TimeSpan early = parts.extentIn(new TimeSpan(whole.firstNanos(), YEAR_1980_NANOS));
    Optional<Entry> late =
        parts.first(parts.times(new TimeSpan(YEAR_1980_NANOS + 1, Long.MAX_VALUE)));
    if (early.isEmpty() || late.isEmpty()) {
      return NONE;
    }
    long shiftNanos = late.get().receivedNanos() - early.lastNanos() - SEAM_NANOS;
    return new ClockStep(early.lastNanos(), shiftNanos);
  }

  long mended(long storedNanos) {
    return storedNanos <= lastEarlyNanos ? storedNanos + shiftNanos : storedNanos;
  }

  TimeSpan mended(TimeSpan stored) {
    return stored.isEmpty()
        ? stored
        : new TimeSpan(mended(stored.firstNanos()), mended(stored.lastNanos()));
  }

  TimeSpan stored(TimeSpan mended) {
    return mended.isEmpty()
        ? mended
        : new TimeSpan(stored(mended.firstNanos()), stored(mended.lastNanos()));
  }

  private long stored(long mendedNanos) {
    return mendedNanos <= lastEarlyNanos + shiftNanos ? mendedNanos - shiftNanos : mendedNanos;
  }
}
