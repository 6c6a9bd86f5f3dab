package io.diflo.model.evaluation;

import io.diflo.calibration.Calibration;
import io.diflo.model.evaluation.Sensitivity.Caught;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Stretch;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Measures what a model would catch, without a faulty recording: it injects faults into normal
 * runs, at ten onsets spread over them, and seeks the smallest size that stops the robot at nine.
 */
public final class FaultSweep {
  private static final int TRIALS = 10;
  private static final int ALLOWED_MISSES = 1;
  private static final double TRIAL_SECONDS = 10;

  /** By then even the slowest average has forgotten its start. */
  private static final double LEAD_IN_SECONDS = 16;

  /** Where the healthy run itself would be stopped, up to this many other onsets are tried. */
  private static final int ONSETS_PER_TRIAL = 4;

  /** Sizes are powers of √2, the same for every model, so that two models can be compared. */
  private static final double SIZE_STEP = Math.sqrt(2);

  private static final double LEAST_SHARE_OF_RANGE = 0.001;

  /** The largest size that is tried, as a multiple of the channel's range in training. */
  private static final double MOST_SHARE_OF_RANGE = 4;

  private final FeatureLayout layout;
  private final List<FaultTrial> trials = new ArrayList<>();
  private final double[] rootMeanSquares;
  private final int trialTicks;

  /** Prepares the trials. {@code forecaster} is called from several threads. */
  public FaultSweep(
      FeatureLayout layout, Calibration calibration, Forecaster forecaster, List<Series> runs) {
    this.layout = layout;
    List<Stretch> stretches = runs.stream().flatMap(r -> r.stretches().stream()).toList();
    rootMeanSquares =
        IntStream.range(0, layout.channelCount())
            .mapToDouble(c -> rootMeanSquare(stretches, c))
            .toArray();
    int longest = stretches.stream().mapToInt(List::size).max().orElse(0);
    trialTicks = Math.max(1, Math.min(ticks(TRIAL_SECONDS), longest / 2));
    int[] onsetCounts =
        stretches.stream()
            .mapToInt(s -> lastOnset(s) - firstOnset(s) + 1)
            .map(n -> Math.max(0, n))
            .toArray();
    long onsets = Arrays.stream(onsetCounts).asLongStream().sum();
    for (int pass = 0; pass < ONSETS_PER_TRIAL && onsets > 0; pass++) {
      for (int t = 0; t < TRIALS && trials.size() < TRIALS; t++) {
        long onset = (long) (onsets * (t + (pass + 0.5) / ONSETS_PER_TRIAL) / TRIALS);
        int s = 0;
        while (onset >= onsetCounts[s]) {
          onset -= onsetCounts[s++];
        }
        List<Tick.Sample> stretch = stretches.get(s);
        int at = firstOnset(stretch) + (int) onset;
        var trial =
            new FaultTrial(
                layout,
                calibration,
                forecaster,
                stretch.subList(Math.max(0, at - ticks(LEAD_IN_SECONDS)), at),
                stretch.subList(at, at + trialTicks));
        if (trial.firstStop(trial.samples()).isEmpty()) {
          trials.add(trial);
        }
      }
    }
  }

  /** How long a fault is given to be caught. */
  public double trialSeconds() {
    return trialTicks / layout.windowSpec().rateHz();
  }

  /**
   * Each of {@code faults} on each measured channel. It is empty if the model stops nearly
   * everywhere in the healthy runs, since a stop then says nothing of a fault.
   */
  public List<Sensitivity> measure(List<InjectedFault> faults) {
    int[] measured =
        IntStream.range(0, layout.channelCount())
            .filter(c -> layout.inputs().channels().get(c).control().isEmpty())
            .toArray();
    int cells = trials.size() < TRIALS ? 0 : measured.length * faults.size();
    return IntStream.range(0, cells)
        .parallel()
        .mapToObj(cell -> measure(measured[cell / faults.size()], faults.get(cell % faults.size())))
        .toList();
  }

  private Sensitivity measure(int channel, InjectedFault fault) {
    double range = 2 * layout.scaling().ranges().get(channel).radius();
    return new Sensitivity(
        layout.inputs().channels().get(channel).name(),
        fault,
        fault == InjectedFault.FREEZE ? frozen(channel) : smallest(channel, fault, range),
        range);
  }

  /** Bisects, taking it that a larger fault is caught wherever a smaller one is. */
  private Optional<Caught> smallest(int channel, InjectedFault fault, double range) {
    int missed = step(LEAST_SHARE_OF_RANGE * range) - 1;
    int caught = step(MOST_SHARE_OF_RANGE * range) + 1;
    List<FaultTrial> hardestFirst = new ArrayList<>(trials);
    Optional<Caught> smallest = Optional.empty();
    while (caught - missed > 1) {
      int middle = Math.floorDiv(missed + caught, 2);
      double size = Math.pow(SIZE_STEP, middle);
      Map<FaultTrial, Integer> stops = tryAll(hardestFirst, channel, fault, size);
      if (stops.isEmpty()) {
        missed = middle;
      } else {
        caught = middle;
        smallest = Optional.of(new Caught(size, medianSeconds(stops)));
      }
    }
    return smallest;
  }

  private Optional<Caught> frozen(int channel) {
    Map<FaultTrial, Integer> stops =
        tryAll(new ArrayList<>(trials), channel, InjectedFault.FREEZE, 0);
    return stops.entrySet().stream()
        .map(stop -> excursion(stop.getKey().samples().subList(0, stop.getValue() + 1), channel))
        .reduce(Math::max)
        .map(size -> new Caught(size, medianSeconds(stops)));
  }

  /**
   * The tick of each trial's stop, or none at all if too many trials miss the fault. Those that do
   * move to the front of {@code order}, where they end the next hopeless size early.
   */
  private Map<FaultTrial, Integer> tryAll(
      List<FaultTrial> order, int channel, InjectedFault fault, double size) {
    Map<FaultTrial, Integer> stops = new HashMap<>();
    for (int i = 0; i < order.size(); i++) {
      FaultTrial trial = order.get(i);
      double signed = trials.indexOf(trial) % 2 == 0 ? size : -size;
      var injection = new Injection(fault, channel, signed, rootMeanSquares[channel]);
      OptionalInt stop =
          trial.firstStop(injection.applyTo(trial.samples(), layout.windowSpec().rateHz()));
      if (stop.isPresent()) {
        stops.put(trial, stop.getAsInt());
      } else {
        order.add(0, order.remove(i));
        if (i + 1 - stops.size() > ALLOWED_MISSES) {
          return Map.of();
        }
      }
    }
    return stops;
  }

  private double medianSeconds(Map<FaultTrial, Integer> stops) {
    int median = stops.values().stream().sorted().toList().get(stops.size() / 2);
    return (median + 1) / layout.windowSpec().rateHz();
  }

  /** A short stretch has a short lead-in, as a node that has just started does. */
  private int firstOnset(List<Tick.Sample> stretch) {
    return Math.max(
        layout.windowSpec().historyTicks(),
        Math.min(ticks(LEAD_IN_SECONDS), lastOnset(stretch) / 2));
  }

  private int lastOnset(List<Tick.Sample> stretch) {
    return stretch.size() - trialTicks;
  }

  private int ticks(double seconds) {
    return (int) Math.round(seconds * layout.windowSpec().rateHz());
  }

  private static int step(double size) {
    return (int) Math.round(Math.log(size) / Math.log(SIZE_STEP));
  }

  private static double excursion(List<Tick.Sample> samples, int channel) {
    double first = samples.get(0).values()[channel];
    return samples.stream().mapToDouble(s -> Math.abs(s.values()[channel] - first)).max().orElse(0);
  }

  private static double rootMeanSquare(List<Stretch> stretches, int channel) {
    return Math.sqrt(
        stretches.stream()
            .flatMapToDouble(
                s -> IntStream.range(0, s.size()).mapToDouble(i -> s.value(i, channel)))
            .map(value -> value * value)
            .average()
            .orElse(0));
  }
}
