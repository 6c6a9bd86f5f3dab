package io.diflo.msgs.recording;

import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.Optional;

/**
 * A computer without a battery starts in 1970, and its clock is set in mid-recording. A recorder on
 * simulated time likewise reads zero until it first hears the clock. The receive times before that
 * step are moved up to meet those after it, so that ranges, durations and reported times mean what
 * they seem to. Stamps stay as they are, so no window spans the step.
 *
 * @param lastEarlyNanos the last receive time before the step
 */
record ClockStep(long lastEarlyNanos, long shiftNanos) {
  static final ClockStep NONE = new ClockStep(Long.MIN_VALUE, 0);

  private static final long YEAR_1980_NANOS = 315_532_800_000_000_000L;
  private static final long YEAR_2000_NANOS = 946_684_800_000_000_000L;
  private static final long JOIN_NANOS = 1_000_000;

  /** A simulation that does start at zero has moved on well before this. */
  private static final long MIN_STEP_FROM_ZERO_NANOS = 5_000_000_000L;

  /** {@code isBag}, since a table's time starts at zero by choice. */
  static ClockStep in(MergedFiles parts, boolean isBag) {
    TimeSpan whole = parts.span();
    if (whole.firstNanos() < YEAR_1980_NANOS && whole.lastNanos() >= YEAR_2000_NANOS) {
      return after(YEAR_1980_NANOS, parts);
    }
    if (isBag && whole.firstNanos() == 0 && whole.lastNanos() > MIN_STEP_FROM_ZERO_NANOS) {
      ClockStep step = after(0, parts);
      return step.shiftNanos > MIN_STEP_FROM_ZERO_NANOS ? step : NONE;
    }
    return NONE;
  }

  /** The step from the last message up to {@code nanos} to the first after it. */
  private static ClockStep after(long nanos, MergedFiles parts) {
    TimeSpan early = parts.extentIn(new TimeSpan(parts.span().firstNanos(), nanos));
    Optional<Entry> late = parts.first(parts.times(new TimeSpan(nanos + 1, Long.MAX_VALUE)));
    if (early.isEmpty() || late.isEmpty()) {
      return NONE;
    }
    long shiftNanos = late.get().receivedNanos() - early.lastNanos() - JOIN_NANOS;
    return new ClockStep(early.lastNanos(), shiftNanos);
  }

  long corrected(long storedNanos) {
    return storedNanos <= lastEarlyNanos ? storedNanos + shiftNanos : storedNanos;
  }

  TimeSpan corrected(TimeSpan stored) {
    return stored.isEmpty()
        ? stored
        : new TimeSpan(corrected(stored.firstNanos()), corrected(stored.lastNanos()));
  }

  TimeSpan stored(TimeSpan corrected) {
    return corrected.isEmpty()
        ? corrected
        : new TimeSpan(stored(corrected.firstNanos()), stored(corrected.lastNanos()));
  }

  private long stored(long correctedNanos) {
    return correctedNanos <= lastEarlyNanos + shiftNanos
        ? correctedNanos - shiftNanos
        : correctedNanos;
  }
}
