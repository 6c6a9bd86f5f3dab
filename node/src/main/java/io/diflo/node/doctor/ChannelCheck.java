package io.diflo.node.doctor;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Silence;
import io.diflo.msgs.schema.Message;
import java.util.Optional;
import java.util.OptionalDouble;

/** Whether the messages of a topic carry one channel often enough, and as a finite number. */
final class ChannelCheck {
  /** What a busy machine may add to a channel's timeout before its silence counts as final. */
  private static final long GRACE_NANOS = 1_000_000_000;

  private final Feed feed;
  private final ArrivalRate values = new ArrivalRate();
  private long notFinite;
  private Optional<String> controlDefect = Optional.empty();

  ChannelCheck(Feed feed) {
    this.feed = feed;
  }

  void accept(Message message, long receivedNanos) {
    OptionalDouble value = feed.read(message);
    if (value.isPresent()) {
      values.note(receivedNanos);
      notFinite += Double.isFinite(value.getAsDouble()) ? 0 : 1;
      controlDefect =
          controlDefect.or(() -> feed.control().flatMap(control -> feed.defectIn(message)));
    }
  }

  /** What is wrong with the channel, if anything, when listening ends. */
  Optional<Finding> trouble(long endNanos) {
    double timeoutSeconds = Nanos.toSeconds(feed.timeoutNanos());
    long silenceNanos = endNanos - values.lastNanos();
    if (values.count() == 0) {
      return fail("no message carries " + feed.field());
    }
    if (controlDefect.isPresent()) {
      return fail(controlDefect.get());
    }
    if (notFinite > 0) {
      return fail("%d of %d values are NaN or infinite".formatted(notFinite, values.count()));
    }
    if (!feed.silence().equals(Silence.FAULT)) {
      return Optional.empty();
    }
    if (silenceNanos > feed.timeoutNanos() + GRACE_NANOS) {
      return fail("went silent %.1f s ago".formatted(Nanos.toSeconds(silenceNanos)));
    }
    if (values.hertz() > 0 && values.hertz() * timeoutSeconds < 1) {
      return fail(
          "%.1f Hz is too slow for its timeout of %.2f s"
              .formatted(values.hertz(), timeoutSeconds));
    }
    if (values.longestPauseNanos() > feed.timeoutNanos()) {
      return Optional.of(
          Finding.warn(
              feed.channel(),
              "paused for %.2f s, and the node stops after %.2f s"
                  .formatted(Nanos.toSeconds(values.longestPauseNanos()), timeoutSeconds)));
    }
    return Optional.empty();
  }

  private Optional<Finding> fail(String detail) {
    return Optional.of(Finding.fail(feed.channel(), detail));
  }
}
