package io.diflo.model.signal;

import io.diflo.msgs.schema.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One channel on its way to the grid. A tick takes the mean of the values stamped since the tick
 * before, so that no spike falls between two ticks; with none, it takes the last value. A value
 * that is not finite counts as missing, and marks its tick.
 */
final class ChannelBuffer implements TickSource {
  /** The values that belong to one tick. */
  private static final class Bin {
    final long tick;
    double sum;
    double squaredChanges;
    int count;
    double last;
    long lastStampNanos;
    OptionalDouble invalid = OptionalDouble.empty();
    boolean endsInvalid;

    Bin(long tick) {
      this.tick = tick;
    }
  }

  private final Feed feed;
  private final Optional<Slope> slope;
  private final Deque<Bin> waiting = new ArrayDeque<>();
  private boolean heard;
  private long newestStampNanos;
  private long receivedNanos;
  private double previous = Double.NaN;
  private double changePower;
  private boolean holding;
  private double held;
  private long heldStampNanos;
  private OptionalDouble invalid = OptionalDouble.empty();
  private boolean endsInvalid;

  ChannelBuffer(Feed feed, long periodNanos) {
    this.feed = feed;
    this.slope =
        feed.field()
            .formula()
            .filter(formula -> formula.operation() == Formula.Operation.RATE)
            .map(formula -> new Slope(formula.fullTurn(), periodNanos, feed.timeoutNanos()));
  }

  /** The channel's value in a message, if it has one. */
  OptionalDouble read(Message message, Moment at) {
    OptionalDouble value = feed.field().read(message);
    if (slope.isEmpty() || value.isEmpty()) {
      return value;
    }
    // Without stamps of its own, a topic's stamps move in another topic's steps.
    long nanos = feed.topic().stamped() ? at.stampNanos() : at.receivedNanos();
    return slope.get().after(nanos, value.getAsDouble());
  }

  Feed feed() {
    return feed;
  }

  /** Adds a value to {@code tick}, or to the newest tick if it has come out of order. */
  void add(long tick, Moment at, double value) {
    newestStampNanos = heard ? Math.max(newestStampNanos, at.stampNanos()) : at.stampNanos();
    receivedNanos = at.receivedNanos();
    heard = true;
    if (waiting.isEmpty() || waiting.getLast().tick < tick) {
      waiting.addLast(new Bin(tick));
    }
    Bin bin = waiting.getLast();
    bin.endsInvalid = !isValid(value);
    if (bin.endsInvalid) {
      bin.invalid = OptionalDouble.of(value);
      return;
    }
    bin.sum += value;
    bin.squaredChanges += Double.isNaN(previous) ? 0 : (value - previous) * (value - previous);
    previous = value;
    bin.count++;
    if (at.stampNanos() == newestStampNanos) {
      bin.last = value;
    } else if (bin.count == 1) {
      bin.last = held;
    }
    bin.lastStampNanos = newestStampNanos;
  }

  @Override
  public double take(long tick, Moment at) {
    return take(tick);
  }

  /** The value at {@code tick}, which uses up all that was stamped until then. */
  double take(long tick) {
    double sum = 0;
    double squaredChanges = 0;
    int count = 0;
    // An invalid value marks its own tick, and those after it until the next value.
    if (!endsInvalid || (!waiting.isEmpty() && waiting.getFirst().tick <= tick)) {
      invalid = OptionalDouble.empty();
    }
    while (!waiting.isEmpty() && waiting.getFirst().tick <= tick) {
      Bin bin = waiting.removeFirst();
      sum += bin.sum;
      squaredChanges += bin.squaredChanges;
      count += bin.count;
      invalid = bin.invalid.isPresent() ? bin.invalid : invalid;
      endsInvalid = bin.endsInvalid;
      if (bin.count > 0) {
        holding = true;
        held = bin.last;
        heldStampNanos = bin.lastStampNanos;
      }
    }
    changePower = count > 0 ? squaredChanges / count : Double.NaN;
    return count > 0 ? sum / count : held;
  }

  @Override
  public double changePower() {
    return changePower;
  }

  /** The model computes in floats, and one overflow would stay in its averages for good. */
  static boolean isValid(double value) {
    return Float.isFinite((float) value);
  }

  /** The invalid value that the value last taken stands in for, if there is one. */
  OptionalDouble invalidValue() {
    return invalid;
  }

  /** Whether the value last taken may stand for the channel at {@code stampNanos}. */
  boolean isFreshAt(long stampNanos) {
    return holding && stampNanos - heldStampNanos <= feed.timeoutNanos();
  }

  /** Whether nothing stamped before {@code stampNanos} is still to come. */
  boolean hasReached(long stampNanos) {
    return heard && newestStampNanos >= stampNanos;
  }

  /** How far {@code stampNanos} lies behind the newest stamp, which is 0 before the first. */
  long leadOver(long stampNanos) {
    return heard ? newestStampNanos - stampNanos : 0;
  }

  /** Whether the stamp of a value at {@code at} has outrun the receiver's time by a timeout. */
  boolean leapsAt(Moment at) {
    long stepNanos = at.stampNanos() - newestStampNanos;
    return heard
        && feed.topic().stamped()
        && stepNanos - (at.receivedNanos() - receivedNanos) > feed.timeoutNanos();
  }

  /** Whether values still arrive at {@code nowReceivedNanos}, whatever their stamps say. */
  boolean isArrivingAt(long nowReceivedNanos) {
    return heard && nowReceivedNanos - receivedNanos <= feed.timeoutNanos() / 2;
  }

  boolean wasHeard() {
    return heard;
  }

  void clear() {
    waiting.clear();
    heard = false;
    holding = false;
    endsInvalid = false;
  }
}
