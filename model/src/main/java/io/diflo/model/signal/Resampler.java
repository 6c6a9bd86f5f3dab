package io.diflo.model.signal;

import static java.util.stream.Collectors.groupingBy;

import io.diflo.model.signal.Tick.Cause;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * Turns messages into ticks on a regular grid, the same way for training, replay and the robot.
 *
 * <p>The grid is the multiples of the period in the robot's time, which is the newest stamp seen. A
 * tick uses nothing stamped after it, and is due once every stamped channel has reached it. So the
 * ticks do not depend on how topics interleave, unless one is over {@link #MAX_WAIT_NANOS} late.
 * Receive times serve only to notice that the grid has stopped, and as the robot's time where no
 * topic has stamps. A {@link Control} never moves that time, and no tick waits for one.
 */
public final class Resampler {
  /** How long, in the robot's time, a tick waits for a late topic before it uses an older value. */
  private static final long MAX_WAIT_NANOS = 50_000_000;

  private final long periodNanos;
  private final List<TickSource> sources = new ArrayList<>();
  private final List<ChannelBuffer> buffers = new ArrayList<>();
  private final List<ControlBuffer> controls = new ArrayList<>();
  private final Map<String, List<ControlBuffer>> controlsByTopic;
  private final List<ChannelBuffer> stampedBuffers;
  private final Map<String, List<ChannelBuffer>> buffersByTopic;
  private final long silenceNanos;
  private final Consumer<Tick> sink;

  private boolean started;
  private long nowNanos;
  private long nextTick;
  private long lastTickReceivedNanos;
  private boolean stalled;

  /** Sends ticks to {@code sink}, with their values in the order of {@code feeds}. */
  public Resampler(List<Feed> feeds, long periodNanos, Consumer<Tick> sink) {
    this.periodNanos = periodNanos;
    this.sink = sink;
    for (Feed feed : feeds) {
      if (feed.control().isPresent()) {
        var control = new ControlBuffer(feed);
        controls.add(control);
        sources.add(control);
      } else {
        var buffer = new ChannelBuffer(feed, periodNanos);
        buffers.add(buffer);
        sources.add(buffer);
      }
    }
    controlsByTopic = controls.stream().collect(groupingBy(buffer -> buffer.feed().topic().name()));
    stampedBuffers = buffers.stream().filter(buffer -> buffer.feed().topic().stamped()).toList();
    buffersByTopic = buffers.stream().collect(groupingBy(buffer -> buffer.feed().topic().name()));
    silenceNanos =
        periodNanos
            + timeSources().stream().mapToLong(t -> t.feed().timeoutNanos()).min().orElse(0);
  }

  /** Takes the next message, in the order received. Other topics are passed over. */
  public void accept(Delivery delivery) {
    long receivedNanos = delivery.receivedNanos();
    advanceTo(receivedNanos);
    List<ChannelBuffer> readers = buffersByTopic.getOrDefault(delivery.topic(), List.of());
    List<ControlBuffer> setters = controlsByTopic.getOrDefault(delivery.topic(), List.of());
    if (readers.isEmpty() && setters.isEmpty()) {
      return;
    }
    try {
      Message message = delivery.message();
      if (!readers.isEmpty()) {
        record(readers, message, receivedNanos);
      }
      setters.forEach(control -> control.add(presentTick(), receivedNanos, message));
    } catch (MalformedMessageException malformed) {
      String topic = delivery.topic() + ": ";
      String why = String.valueOf(malformed.getMessage());
      String detail = "malformed message on " + (why.startsWith(topic) ? why : topic + why);
      flag(receivedNanos, Cause.INVALID, detail);
      setters.forEach(control -> control.addMalformed(presentTick(), receivedNanos, detail));
    }
    while (started && isDue(nextTick * periodNanos)) {
      emitTick(receivedNanos);
    }
  }

  /** Lets the receiver's time pass. Reports a gap, once, if the grid has stood still too long. */
  public void advanceTo(long receivedNanos) {
    if (!started || stalled || receivedNanos - lastTickReceivedNanos <= silenceNanos) {
      return;
    }
    stalled = true;
    long noticed = lastTickReceivedNanos + silenceNanos;
    for (ChannelBuffer buffer : timeSources()) {
      if (!buffer.isArrivingAt(noticed)) {
        gap(noticed, Cause.STALE, silenceOf(buffer));
        return;
      }
    }
    gap(noticed, Cause.CLOCK, "messages arrive, but their stamps stand still");
  }

  /** Reports a gap for a fault of the clock, and forgets all that came before it. */
  public void restart(long receivedNanos, String detail) {
    gap(receivedNanos, Cause.CLOCK, detail);
    buffers.forEach(ChannelBuffer::clear);
    controls.forEach(ControlBuffer::clear);
    started = false;
  }

  /** Reports a bad message in its place among the ticks, which go on unbroken. */
  public void flag(long receivedNanos, Cause cause, String detail) {
    sink.accept(new Tick.Defect(new Moment(nowNanos, receivedNanos), cause, detail));
  }

  /** The first tick that is not before the robot's time. */
  private long presentTick() {
    return started ? -Math.floorDiv(-nowNanos, periodNanos) : ControlBuffer.BEFORE_ANY_TICK;
  }

  /** The channels that move the robot's time on. */
  private List<ChannelBuffer> timeSources() {
    return stampedBuffers.isEmpty() ? buffers : stampedBuffers;
  }

  private void record(List<ChannelBuffer> readers, Message message, long receivedNanos) {
    long stampNanos;
    if (readers.get(0).feed().topic().stamped()) {
      stampNanos =
          message
              .stampNanos()
              .orElseThrow(
                  () ->
                      new MalformedMessageException(
                          "it has no header, and the model goes by its stamps"));
      // Zero is a stamp only as a simulation starts. Later, it is one that the driver left out.
      if (stampNanos == 0 && started && nowNanos > readers.get(0).feed().timeoutNanos()) {
        stampNanos = nowNanos;
      }
    } else if (stampedBuffers.isEmpty()) {
      stampNanos = receivedNanos;
    } else if (started) {
      stampNanos = nowNanos;
    } else {
      return;
    }
    Moment at = new Moment(stampNanos, receivedNanos);
    for (ChannelBuffer buffer : readers) {
      OptionalDouble value = buffer.read(message, at);
      if (value.isPresent()) {
        record(buffer, at, value.getAsDouble());
      }
    }
  }

  private void record(ChannelBuffer buffer, Moment at, double value) {
    long jumpNanos = buffer.leadOver(at.stampNanos());
    String topic = buffer.feed().topic().name();
    if (jumpNanos > buffer.feed().timeoutNanos()) {
      restart(at.receivedNanos(), "stamps on " + topic + " jumped back " + text(jumpNanos));
    } else if (buffer.leapsAt(at)) {
      // Held values would fill the leap with samples that nobody measured.
      restart(at.receivedNanos(), "stamps on " + topic + " jumped ahead " + text(-jumpNanos));
    }
    long tick = -Math.floorDiv(-at.stampNanos(), periodNanos);
    if (!started) {
      started = true;
      nowNanos = at.stampNanos();
      nextTick = tick;
      lastTickReceivedNanos = at.receivedNanos();
    } else if (stalled && at.stampNanos() > nowNanos) {
      resumeAt(tick, at.receivedNanos());
    }
    nowNanos = Math.max(nowNanos, at.stampNanos());
    buffer.add(tick, at, value);
  }

  /** Skips the ticks of a pause, which held values would fill with samples that nobody measured. */
  private void resumeAt(long tick, long receivedNanos) {
    nextTick = Math.max(nextTick, tick);
    buffers.forEach(buffer -> buffer.take(nextTick - 1));
    lastTickReceivedNanos = receivedNanos;
    stalled = false;
  }

  private boolean isDue(long stampNanos) {
    for (ChannelBuffer buffer : timeSources()) {
      if (!buffer.hasReached(stampNanos)) {
        return nowNanos >= stampNanos + MAX_WAIT_NANOS;
      }
    }
    return true;
  }

  private void emitTick(long receivedNanos) {
    Moment at = new Moment(nextTick * periodNanos, receivedNanos);
    double[] values = new double[sources.size()];
    double[] changePowers = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = sources.get(i).take(nextTick, at);
      changePowers[i] = sources.get(i).changePower();
    }
    sink.accept(classify(at, values, changePowers));
    nextTick++;
    if (timeSources().stream().noneMatch(buffer -> buffer.isFreshAt(at.stampNanos()))) {
      // Time has leapt, perhaps by years. Every tick until now would say the same.
      nextTick = Math.max(nextTick, Math.floorDiv(nowNanos, periodNanos));
    }
    lastTickReceivedNanos = receivedNanos;
    stalled = false;
  }

  private Tick classify(Moment at, double[] values, double[] changePowers) {
    Optional<String> imputation = Optional.empty();
    for (ChannelBuffer buffer : buffers) {
      if (!buffer.isFreshAt(at.stampNanos())) {
        return gapIn(buffer, at);
      }
      imputation = imputation.isPresent() ? imputation : invalidValueOf(buffer);
    }
    for (ControlBuffer control : controls) {
      Optional<Tick.Gap> gap = control.gapAt(at);
      if (gap.isPresent()) {
        return gap.get();
      }
    }
    return new Tick.Sample(at, values, changePowers, imputation);
  }

  /** Why a channel has no fresh value: its stamps lag, its values are invalid, or it is silent. */
  private static Tick.Gap gapIn(ChannelBuffer buffer, Moment at) {
    long lagNanos = -buffer.leadOver(at.stampNanos());
    if (lagNanos > buffer.feed().timeoutNanos()) {
      return buffer.isArrivingAt(at.receivedNanos())
          ? new Tick.Gap(at, Cause.CLOCK, lagOf(buffer, lagNanos))
          : new Tick.Gap(at, Cause.STALE, silenceOf(buffer));
    }
    return invalidValueOf(buffer)
        .map(detail -> new Tick.Gap(at, Cause.INVALID, detail))
        .orElseGet(() -> new Tick.Gap(at, Cause.STALE, silenceOf(buffer)));
  }

  private static Optional<String> invalidValueOf(ChannelBuffer buffer) {
    OptionalDouble value = buffer.invalidValue();
    return value.isEmpty()
        ? Optional.empty()
        : Optional.of(buffer.feed().channel() + " is " + value.getAsDouble());
  }

  private void gap(long receivedNanos, Cause cause, String detail) {
    sink.accept(new Tick.Gap(new Moment(nowNanos, receivedNanos), cause, detail));
  }

  private static String silenceOf(ChannelBuffer buffer) {
    return silenceOf(buffer.feed(), buffer.wasHeard());
  }

  static String silenceOf(Feed feed, boolean wasHeard) {
    return wasHeard
        ? "no value of " + feed.channel() + " for " + text(feed.timeoutNanos())
        : "no value of " + feed.channel() + " has arrived";
  }

  private static String lagOf(ChannelBuffer buffer, long lagNanos) {
    return "stamps of " + buffer.feed().channel() + " are " + text(lagNanos) + " behind the others";
  }

  private static String text(long nanos) {
    return String.format(Locale.ROOT, "%.2f s", Nanos.toSeconds(nanos));
  }
}
