package io.diflo.model.signal;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The ticks of a recording, or of a part of one, held in memory for training or calibration.
 *
 * @param ticks measured samples, with one gap for each break
 * @param contentHashes of some of the messages that were read, whatever their times
 */
public record Series(Recording recording, List<Tick> ticks, Set<String> contentHashes) {
  public Series {
    ticks = List.copyOf(ticks);
  }

  /**
   * Resamples {@code recording} as the monitor would, but nothing is learned from bad input: it is
   * a gap.
   */
  public static Series of(Recording recording, Inputs inputs, long periodNanos) {
    List<Feed> feeds = inputs.in(recording);
    Inputs.warnOfAbsentCommands(recording, feeds);
    List<Tick> ticks = new ArrayList<>();
    Resampler resampler =
        new Resampler(
            feeds,
            periodNanos,
            resampled -> {
              Tick tick = gapIfUnsound(resampled);
              if (tick instanceof Tick.Gap && endsInGap(ticks)) {
                ticks.remove(ticks.size() - 1);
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
    return new Series(recording, ticks, content.hashes());
  }

  /** The unbroken runs of samples. */
  public List<List<Tick.Sample>> stretches() {
    List<List<Tick.Sample>> stretches = new ArrayList<>();
    boolean broken = true;
    for (Tick tick : ticks) {
      if (tick instanceof Tick.Sample sample) {
        if (broken) {
          stretches.add(new ArrayList<>());
        }
        stretches.get(stretches.size() - 1).add(sample);
      }
      broken = tick instanceof Tick.Gap;
    }
    return stretches;
  }

  public List<Tick.Sample> samples() {
    return only(Tick.Sample.class).toList();
  }

  /** The last break, which explains a recording that has too few samples. */
  public Optional<Tick.Gap> lastGap() {
    return only(Tick.Gap.class).reduce((earlier, later) -> later);
  }

  /** These ticks, each passed through {@code filter} in turn. */
  public Series map(UnaryOperator<Tick> filter) {
    return new Series(recording, ticks.stream().map(filter).toList(), contentHashes);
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

  private <T extends Tick> Stream<T> only(Class<T> kind) {
    return ticks.stream().filter(kind::isInstance).map(kind::cast);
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

  private static boolean endsInGap(List<Tick> ticks) {
    return !ticks.isEmpty() && ticks.get(ticks.size() - 1) instanceof Tick.Gap;
  }
}
