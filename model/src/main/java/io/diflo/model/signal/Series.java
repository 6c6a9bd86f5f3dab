package io.diflo.model.signal;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The ticks of a recording, or of a part of one, held in memory for training or calibration.
 *
 * @param ticks measured samples, with one gap for each break. Change powers keep a float's
 *     precision
 * @param contentHashes of some of the messages that were read, whatever their times
 */
public record Series(Recording recording, List<Tick> ticks, Set<String> contentHashes) {
  public Series {
    ticks = PackedTicks.copyOf(ticks);
  }

  /**
   * Resamples {@code recording} as the monitor would, but nothing is learned from bad input: it is
   * a gap.
   */
  public static Series of(Recording recording, Inputs inputs, long periodNanos) {
    return of(recording, inputs, periodNanos, () -> {});
  }

  /** The same, and calls {@code beforeKeeping} for each tick that takes memory. It may throw. */
  public static Series of(
      Recording recording, Inputs inputs, long periodNanos, Runnable beforeKeeping) {
    List<Feed> feeds = inputs.in(recording);
    Inputs.warnOfAbsentCommands(recording, feeds);
    var ticks = new PackedTicks.Builder();
    Resampler resampler =
        new Resampler(
            feeds,
            periodNanos,
            resampled -> {
              Tick tick = gapIfUnsound(resampled);
              if (tick instanceof Tick.Gap && ticks.endsInGap()) {
                ticks.removeLast();
              } else {
                beforeKeeping.run();
              }
              ticks.add(tick);
            });
    var content = new ContentHashes(feeds);
    recording.read(
        Inputs.topicNames(feeds),
        delivery -> {
          Optional<Delivery> decoded = delivery.decoded();
          decoded.ifPresent(sound -> content.add(sound.topic(), sound.message()));
          // The resampler reports a malformed message.
          resampler.accept(decoded.orElse(delivery));
        });
    return new Series(recording, ticks.build(), content.hashes());
  }

  /** What one tick of so many channels takes. Parts and filtered copies take next to nothing. */
  public static long bytesPerTick(int channels) {
    return PackedTicks.bytesPerTick(channels);
  }

  /** The unbroken runs of samples. */
  public List<Stretch> stretches() {
    PackedTicks all = packed();
    List<Stretch> stretches = new ArrayList<>();
    for (int from = 0; from < all.size(); ) {
      int to = all.nextFault(from);
      if (to > from) {
        stretches.add(new Stretch(all.subList(from, to)));
      }
      from = to + 1;
    }
    return stretches;
  }

  /** The samples of all stretches. */
  public List<Tick.Sample> samples() {
    return Views.joined(stretches());
  }

  /** The last break, which explains a recording that has too few samples. */
  public Optional<Tick.Gap> lastGap() {
    return ticks.stream()
        .filter(Tick.Gap.class::isInstance)
        .map(Tick.Gap.class::cast)
        .reduce((earlier, later) -> later);
  }

  /** These ticks, each passed through {@code filter} in turn. */
  public Series map(UnaryOperator<Tick> filter) {
    return new Series(recording, packed().map(filter), contentHashes);
  }

  /** The ticks between these seconds of the whole recording. */
  public Series between(double fromSeconds, double toSeconds) {
    int from = 0;
    while (from < ticks.size() && secondsAt(ticks.get(from)) <= fromSeconds) {
      from++;
    }
    int to = from;
    while (to < ticks.size() && secondsAt(ticks.get(to)) < toSeconds) {
      to++;
    }
    return part(from, to);
  }

  /** Ticks {@code from}, inclusive, to {@code to}, exclusive. */
  public Series part(int from, int to) {
    return new Series(recording, ticks.subList(from, to), contentHashes);
  }

  /** These ticks, with a gap for each one in these seconds of the whole recording. */
  public Series without(double fromSeconds, double toSeconds) {
    return map(
        tick ->
            secondsAt(tick) >= fromSeconds && secondsAt(tick) <= toSeconds
                ? new Tick.Gap(tick.at(), Tick.Cause.INVALID, "an outlier was cut")
                : tick);
  }

  /** Seconds from the start of the whole recording, as in {@code RECORDING@10:95}. */
  public double secondsAt(Tick tick) {
    return Nanos.toSeconds(tick.at().receivedNanos() - recording.startNanos());
  }

  private PackedTicks packed() {
    return PackedTicks.copyOf(ticks);
  }

  private static Tick gapIfUnsound(Tick tick) {
    if (tick instanceof Tick.InputFault fault) {
      return new Tick.Gap(fault.at(), fault.cause(), fault.detail());
    }
    Optional<String> imputation = ((Tick.Sample) tick).imputation();
    return imputation.isEmpty()
        ? tick
        : new Tick.Gap(tick.at(), Tick.Cause.INVALID, imputation.get());
  }
}
