package io.diflo.model.signal;

import io.diflo.model.signal.Tick.Cause;
import io.diflo.msgs.schema.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A {@link Control} on its way to the grid. A tick takes its last value, since the mean of two
 * modes is neither. Its age goes by the time of arrival, as a controller's timeout does: a latched
 * message's stamp may be hours old.
 */
final class ControlBuffer implements TickSource {
  /** The tick of a value that came while there was no grid, and so belongs to the first. */
  static final long BEFORE_ANY_TICK = Long.MIN_VALUE;

  private record Setting(long tick, long receivedNanos, double value, Optional<String> defect) {}

  private final Feed feed;
  private final Deque<Setting> waiting = new ArrayDeque<>();
  private Optional<Setting> current = Optional.empty();
  private OptionalLong firstTickNanos = OptionalLong.empty();

  ControlBuffer(Feed feed) {
    this.feed = feed;
    feed.earlier().ifPresent(message -> add(BEFORE_ANY_TICK, 0, message));
  }

  Feed feed() {
    return feed;
  }

  /** Sets it from {@code tick} on, if the message carries it. */
  void add(long tick, long receivedNanos, Message message) {
    feed.read(message)
        .ifPresent(value -> add(new Setting(tick, receivedNanos, value, feed.defectIn(message))));
  }

  /** A message that cannot be read may have changed a held value, which is then unknown. */
  void addMalformed(long tick, long receivedNanos, String detail) {
    if (feed.isHeld()) {
      add(new Setting(tick, receivedNanos, Double.NaN, Optional.of(detail)));
    }
  }

  private void add(Setting setting) {
    if (!waiting.isEmpty() && waiting.getLast().tick >= setting.tick) {
      waiting.removeLast();
    }
    waiting.addLast(setting);
  }

  @Override
  public double take(long tick, Moment at) {
    if (firstTickNanos.isEmpty()) {
      firstTickNanos = OptionalLong.of(at.receivedNanos());
    }
    while (!waiting.isEmpty() && waiting.getFirst().tick <= tick) {
      current = Optional.of(waiting.removeFirst());
    }
    return settingAt(at).map(Setting::value).orElse(feed.silence().value());
  }

  /** A step in a control is no vibration. */
  @Override
  public double changePower() {
    return 0;
  }

  /** Why the value last taken cannot be used, if it cannot. */
  Optional<Tick.Gap> gapAt(Moment at) {
    Optional<Setting> setting = settingAt(at);
    if (setting.isPresent()) {
      return setting.get().defect.map(detail -> new Tick.Gap(at, Cause.INVALID, detail));
    }
    // At the start, the first message may be on its way: silence is known only after a timeout.
    boolean rests =
        feed.silence().meaning() == Silence.Meaning.VALUE
            && (current.isPresent() || hasTimedOut(firstTickNanos.orElseThrow(), at));
    return rests
        ? Optional.empty()
        : Optional.of(
            new Tick.Gap(at, Cause.STALE, Resampler.silenceOf(feed, current.isPresent())));
  }

  /** Forgets all but a held value, which nobody will send again. */
  void clear() {
    current = Optional.ofNullable(waiting.peekLast()).or(() -> current).filter(s -> feed.isHeld());
    waiting.clear();
    firstTickNanos = OptionalLong.empty();
  }

  private Optional<Setting> settingAt(Moment at) {
    return current.filter(setting -> feed.isHeld() || !hasTimedOut(setting.receivedNanos, at));
  }

  private boolean hasTimedOut(long sinceNanos, Moment at) {
    return at.receivedNanos() - sinceNanos > feed.timeoutNanos();
  }
}
