package io.diflo.msgs.recording.storage;

/** The receive times from {@code firstNanos} to {@code lastNanos}, both included. */
public record TimeSpan(long firstNanos, long lastNanos) {
  public static final TimeSpan NONE = new TimeSpan(Long.MAX_VALUE, Long.MIN_VALUE);
  public static final TimeSpan ALL = new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE);

  public static TimeSpan at(long nanos) {
    return new TimeSpan(nanos, nanos);
  }

  public boolean isEmpty() {
    return firstNanos > lastNanos;
  }

  public boolean contains(long nanos) {
    return firstNanos <= nanos && nanos <= lastNanos;
  }

  public boolean overlaps(TimeSpan other) {
    return Math.max(firstNanos, other.firstNanos) <= Math.min(lastNanos, other.lastNanos);
  }

  /** The shortest span that holds both. */
  public TimeSpan union(TimeSpan other) {
    return new TimeSpan(
        Math.min(firstNanos, other.firstNanos), Math.max(lastNanos, other.lastNanos));
  }

  public long lengthNanos() {
    return isEmpty() ? 0 : lastNanos - firstNanos;
  }
}
