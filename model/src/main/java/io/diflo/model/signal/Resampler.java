package io.diflo.model.signal;

import static java.util.stream.Collectors.groupingBy;

import io.diflo.model.signal.Tick.Cause;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * Turns messages into ticks on a regular grid, the same way for training, replay and the robot.
 *
 * <p>The grid is the multiples of the period in the robot's time, which is the newest stamp seen. A
 * tick uses nothing stamped after it, and is due once every stamped channel has reached it. So the
 * ticks do not depend on how topics interleave, unless one is over {@link #MAX_WAIT_NANOS} late.
 * Receive times serve only to notice that the grid has stopped, and as the robot's time where no
 * topic has stamps.
 */
public final class Resampler {
  /** How long, in the robot's time, a tick waits for a late topic before it uses an older value. */
  private static final long MAX_WAIT_NANOS = 50_000_000;

  private final long periodNanos;
  private final List<Track> tracks;
  private final List<Track> stampedTracks;
  private final Map<String, List<Track>> tracksByTopic;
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
    tracks = feeds.stream().map(feed -> new Track(feed, periodNanos)).toList();
    stampedTracks = tracks.stream().filter(track -> track.feed().topic().stamped()).toList();
    tracksByTopic = tracks.stream().collect(groupingBy(track -> track.feed().topic().name()));
    silenceNanos =
        periodNanos + pacemakers().stream().mapToLong(t -> t.feed().timeoutNanos()).min().orElse(0);
  }

  /** Takes the next message, in the order received. Other topics are passed over. */
  public void accept(Delivery delivery) {
    advanceTo(delivery.receivedNanos());
    List<Track> readers = tracksByTopic.get(delivery.topic());
    if (readers == null) {
      return;
    }
    try {
      record(readers, delivery.message(), delivery.receivedNanos());
    } catch (MalformedMessageException malformed) {
      String topic = delivery.topic() + ": ";
      String why = String.valueOf(malformed.getMessage());
      String detail = "malformed message on " + (why.startsWith(topic) ? why : topic + why);
      gap(delivery.receivedNanos(), Cause.INVALID, detail);
    }
    while (started && isDue(nextTick * periodNanos)) {
      emitTick(delivery.receivedNanos());
    }
  }

  /** Lets the receiver's time pass. Reports a gap, once, if the grid has stood still too long. */
  public void advanceTo(long receivedNanos) {
    if (!started || stalled || receivedNanos - lastTickReceivedNanos <= silenceNanos) {
      return;
    }
    stalled = true;
    long noticed = lastTickReceivedNanos + silenceNanos;
    for (Track track : pacemakers()) {
      if (!track.isArrivingAt(noticed)) {
        gap(noticed, Cause.STALE, silenceOf(track));
        return;
      }
    }
    gap(noticed, Cause.CLOCK, "messages arrive, but their stamps stand still");
  }

  /** Reports a gap for a fault of the clock, and forgets all that came before it. */
  public void restart(long receivedNanos, String detail) {
    gap(receivedNanos, Cause.CLOCK, detail);
    tracks.forEach(Track::clear);
    started = false;
  }

  /** The channels that move the robot's time on. */
  private List<Track> pacemakers() {
    return stampedTracks.isEmpty() ? tracks : stampedTracks;
  }

  private void record(List<Track> readers, Message message, long receivedNanos) {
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
    } else if (stampedTracks.isEmpty()) {
      stampNanos = receivedNanos;
    } else if (started) {
      stampNanos = nowNanos;
    } else {
      return;
    }
    Moment at = new Moment(stampNanos, receivedNanos);
    for (Track track : readers) {
      OptionalDouble value = track.read(message, at);
      if (value.isPresent()) {
        record(track, at, value.getAsDouble());
      }
    }
  }

  private void record(Track track, Moment at, double value) {
    long jumpNanos = track.leadOver(at.stampNanos());
    String topic = track.feed().topic().name();
    if (jumpNanos > track.feed().timeoutNanos()) {
      restart(at.receivedNanos(), "stamps on " + topic + " jumped back " + text(jumpNanos));
    } else if (track.leapsAt(at)) {
      // Held values would fill the leap with samples that nobody measured.
      restart(at.receivedNanos(), "stamps on " + topic + " jumped ahead " + text(-jumpNanos));
    }
    long tick = -Math.floorDiv(-at.stampNanos(), periodNanos);
    if (!started) {
      started = true;
      nowNanos = at.stampNanos();
      nextTick = tick;
      lastTickReceivedNanos = at.receivedNanos();
    }
    nowNanos = Math.max(nowNanos, at.stampNanos());
    track.add(tick, at, value);
  }

  private boolean isDue(long stampNanos) {
    return nowNanos >= stampNanos + MAX_WAIT_NANOS
        || pacemakers().stream().allMatch(track -> track.hasReached(stampNanos));
  }

  private void emitTick(long receivedNanos) {
    Moment at = new Moment(nextTick * periodNanos, receivedNanos);
    double[] values = new double[tracks.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = tracks.get(i).take(nextTick);
    }
    sink.accept(judge(at, values));
    nextTick++;
    if (pacemakers().stream().noneMatch(track -> track.isFreshAt(at.stampNanos()))) {
      // Time has leapt, perhaps by years. Every tick until now would say the same.
      nextTick = Math.max(nextTick, Math.floorDiv(nowNanos, periodNanos));
    }
    lastTickReceivedNanos = receivedNanos;
    stalled = false;
  }

  private Tick judge(Moment at, double[] values) {
    for (int i = 0; i < values.length; i++) {
      Track track = tracks.get(i);
      if (!track.isFreshAt(at.stampNanos())) {
        long lagNanos = -track.leadOver(at.stampNanos());
        return lagNanos > track.feed().timeoutNanos() && track.isArrivingAt(at.receivedNanos())
            ? new Tick.Gap(at, Cause.CLOCK, lagOf(track, lagNanos))
            : new Tick.Gap(at, Cause.STALE, silenceOf(track));
      }
      // The model computes in floats, and one overflow would stay in its averages for hours.
      if (!Float.isFinite((float) values[i])) {
        return new Tick.Gap(at, Cause.INVALID, track.feed().channel() + " is " + values[i]);
      }
    }
    return new Tick.Sample(at, values);
  }

  private void gap(long receivedNanos, Cause cause, String detail) {
    sink.accept(new Tick.Gap(new Moment(nowNanos, receivedNanos), cause, detail));
  }

  private static String silenceOf(Track track) {
    Feed feed = track.feed();
    return track.wasHeard()
        ? "no value of " + feed.channel() + " for " + text(feed.timeoutNanos())
        : "no value of " + feed.channel() + " has arrived";
  }

  private static String lagOf(Track track, long lagNanos) {
    return "stamps of " + track.feed().channel() + " are " + text(lagNanos) + " behind the others";
  }

  private static String text(long nanos) {
    return String.format(Locale.ROOT, "%.2f s", Nanos.toSeconds(nanos));
  }
}
