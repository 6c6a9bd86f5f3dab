package io.diflo.model.pipeline;

import io.diflo.model.parallel.OrderedJobs;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.Window;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the recordings that a model is trained or calibrated on. */
public final class NormalRuns {
  private static final Logger LOG = LoggerFactory.getLogger(NormalRuns.class);

  /** Bounds the memory and the time of the residuals' fit, whatever the length of the runs. */
  private static final int MAX_RESIDUAL_FEATURES = 4_000_000;

  private NormalRuns() {}

  /**
   * Resamples each recording, and passes over those that are copies of earlier ones.
   *
   * @throws BadInputException if one is too short to use or overlaps another in part, or if they do
   *     not fit in memory
   */
  public static List<Series> read(
      List<Recording> recordings, Inputs inputs, WindowSpec windowSpec) {
    return read(
        recordings, inputs, windowSpec, HeapBudget.of(inputs.channels().size(), windowSpec));
  }

  static List<Series> read(
      List<Recording> recordings, Inputs inputs, WindowSpec windowSpec, HeapBudget budget) {
    List<Series> runs = new ArrayList<>();
    Map<String, Recording> seen = new HashMap<>();
    Map<String, Recording> contents = new HashMap<>();
    for (Series run : resampled(recordings, inputs, windowSpec, budget)) {
      Recording recording = run.recording();
      if (windows(run, windowSpec) == 0) {
        throw tooShort(run, windowSpec);
      }
      if (DataFingerprints.isMostlyIn(run, contents.keySet())) {
        Recording original =
            run.contentHashes().stream()
                .map(contents::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        LOG.warn("{} is a copy of {}, and counts once", recording.name(), original.name());
        continue;
      }
      run.contentHashes().forEach(hash -> contents.putIfAbsent(hash, recording));
      for (String fingerprint : DataFingerprints.of(run)) {
        Recording earlier = seen.put(fingerprint, recording);
        if (earlier != null) {
          throw new BadInputException(
              "%s repeats data of %s; counted twice, it would flatter the calibration"
                  .formatted(recording.name(), earlier.name()));
        }
      }

      runs.add(run);
    }
    return runs;
  }

  /** It counts the ticks as they come, since a recording's span may be mostly pauses. */
  private static List<Series> resampled(
      List<Recording> recordings, Inputs inputs, WindowSpec windowSpec, HeapBudget budget) {
    var ticksLeft = new AtomicLong(budget.maxTicks());
    Runnable claimTick =
        () -> {
          if (ticksLeft.decrementAndGet() < 0) {
            throw budget.refusal(recordings);
          }
        };
    return OrderedJobs.onEveryCore()
        .map(recordings, each -> Series.of(each, inputs, windowSpec.periodNanos(), claimTick));
  }

  /**
   * {@code run} as the monitor would see it under {@code layout}.
   *
   * @throws BadInputException if a frozen channel leaves too little of it
   */
  public static Series filtered(Series run, FeatureLayout layout) {
    Series filtered = run.map(layout.tickFilter());
    if (windows(filtered, layout.windowSpec()) == 0) {
      throw tooShort(filtered, layout.windowSpec());
    }
    warnOfBreaks(filtered);
    return filtered;
  }

  /** Passes each window of a {@link #filtered} run to {@code action}, in order. */
  static void forEachWindow(Series run, FeatureLayout layout, Consumer<Window> action) {
    History history = new History(layout);
    run.ticks().forEach(tick -> history.add(tick).ifPresent(action));
  }

  /** The residuals' features of windows spread evenly over {@code runs}. */
  static List<float[]> residualRows(List<Series> runs, FeatureLayout layout) {
    int most = MAX_RESIDUAL_FEATURES / (layout.features() - layout.fieldFeatures());
    return spread(runs, layout, most, layout.fieldFeatures());
  }

  /** The conditions of at most {@code count} windows, spread evenly over {@link #filtered} runs. */
  public static List<float[]> spreadConditions(List<Series> runs, FeatureLayout layout, int count) {
    return spread(runs, layout, count, 0);
  }

  private static List<float[]> spread(
      List<Series> runs, FeatureLayout layout, int count, int firstFeature) {
    long windows = runs.stream().mapToLong(run -> scores(run, layout.windowSpec())).sum();
    long stride = (windows + count - 1) / count;
    List<float[]> conditions = new ArrayList<>();
    long seen = 0;
    for (Series run : runs) {
      History history = new History(layout);
      for (Tick tick : run.ticks()) {
        if (history.advance(tick) && seen++ % stride == 0) {
          conditions.add(Arrays.copyOfRange(history.condition(), firstFeature, layout.features()));
        }
      }
    }
    return conditions;
  }

  /** How many windows of {@code run} have a whole history and a whole horizon. */
  static int windows(Series run, WindowSpec windowSpec) {
    return ticksPast(run, windowSpec.historyTicks() - 1 + windowSpec.horizonTicks());
  }

  /** How many scores {@code run} gives. */
  static int scores(Series run, WindowSpec windowSpec) {
    return ticksPast(run, windowSpec.historyTicks() - 1);
  }

  private static int ticksPast(Series run, int lost) {
    return run.stretches().stream().mapToInt(stretch -> Math.max(0, stretch.size() - lost)).sum();
  }

  private static BadInputException tooShort(Series run, WindowSpec windowSpec) {
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "%s is too short: it has no unbroken %.2f s for a history and a horizon%s",
            run.recording().name(),
            (windowSpec.historyTicks() + windowSpec.horizonTicks()) / windowSpec.rateHz(),
            run.lastGap().map(gap -> " (" + gap.detail() + ")").orElse("")));
  }

  private static void warnOfBreaks(Series run) {
    int breaks = run.stretches().size() - 1;
    if (breaks > 0) {
      LOG.warn(
          "{} has {} break(s) that would stop the robot, such as: {}",
          run.recording().name(),
          breaks,
          run.lastGap().map(Tick.Gap::detail).orElseThrow());
    }
  }
}
