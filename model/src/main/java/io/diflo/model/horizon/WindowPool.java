package io.diflo.model.horizon;

import io.diflo.model.algebra.Matrices;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Views;
import io.diflo.model.trainer.Examples;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The windows of some normal runs, to be drawn evenly. */
public final class WindowPool {
  /** By this age even the slowest average has forgotten its start. */
  private static final double MATURE_SECONDS = 16;

  private static final int MOTIONS = 2_000;
  private static final int WINDOWS_PER_BATCH = 512;

  private final FeatureLayout layout;
  private final Recipe recipe;
  private final List<Series> runs;
  private final Map<Series, List<WindowIndex>> indexed;
  private final List<WindowIndex> stretches;

  /** The number of each stretch's first window, then the number of all windows. */
  private final int[] firstWindows;

  public WindowPool(FeatureLayout layout, Recipe recipe, List<Series> runs) {
    this(layout, recipe, runs, new IdentityHashMap<>());
  }

  private WindowPool(
      FeatureLayout layout,
      Recipe recipe,
      List<Series> runs,
      Map<Series, List<WindowIndex>> indexed) {
    this.layout = layout;
    this.recipe = recipe;
    this.runs = List.copyOf(runs);
    this.indexed = indexed;
    stretches =
        runs.stream().flatMap(run -> indexed.computeIfAbsent(run, this::index).stream()).toList();
    firstWindows = new int[stretches.size() + 1];
    for (int i = 0; i < stretches.size(); i++) {
      firstWindows[i + 1] = firstWindows[i] + stretches.get(i).windows();
    }
  }

  /** The pool of some of these runs, which takes no further memory. */
  public WindowPool of(List<Series> some) {
    return new WindowPool(layout, recipe, some, indexed);
  }

  private List<WindowIndex> index(Series run) {
    return run.stretches().stream()
        .map(samples -> new WindowIndex(layout, samples))
        .filter(stretch -> stretch.windows() > 0)
        .toList();
  }

  /** Whether no run is long enough for a history and a horizon. */
  public boolean isEmpty() {
    return stretches.isEmpty();
  }

  /** How many different windows it has, before any augmentation. */
  public int size() {
    return firstWindows[stretches.size()];
  }

  /** One batch without negatives, for what is fitted in closed form. */
  public Examples.Batch sample(BiasAugmentation drift, long seed, int size) {
    return draw(runOffsets(drift), new SplittableRandom(seed), size);
  }

  /** The same windows, drawn a batch at a time. */
  public Iterator<Examples.Batch> sampleInBatches(BiasAugmentation drift, long seed, int size) {
    Function<RandomGenerator, double[]> runOffsets = runOffsets(drift);
    var random = new SplittableRandom(seed);
    return IntStream.iterate(size, left -> left > 0, left -> left - WINDOWS_PER_BATCH)
        .mapToObj(left -> draw(runOffsets, random, Math.min(left, WINDOWS_PER_BATCH)))
        .iterator();
  }

  /** The batches that train the field, with the recipe's drift and negatives. */
  public Examples examples() {
    Function<RandomGenerator, double[]> runOffsets = runOffsets(recipe.drift());
    List<float[]> motions =
        NegativeSampler.motionsIn(draw(runOffsets, new SplittableRandom(0), MOTIONS).conditions());
    return (random, size, negatives) -> {
      Examples.Batch batch = draw(runOffsets, random, size);
      for (float[] condition : batch.conditions().subList(0, negatives)) {
        float[] negative =
            recipe.offsets().applyTo(condition, layout.channelCount(), motions, random);
        batch.negatives().add(negative);
      }
      return batch;
    };
  }

  private Examples.Batch draw(
      Function<RandomGenerator, double[]> runOffsets, RandomGenerator random, int size) {
    var batch = new Examples.Batch(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < size; i++) {
      int window = random.nextInt(size());
      int found = Arrays.binarySearch(firstWindows, window);
      int index = found >= 0 ? found : -found - 2;
      WindowIndex stretch = stretches.get(index);
      int tick = stretch.firstTick() + window - firstWindows[index];
      int age = Math.min(tick + 1, drawAge(random));
      batch.conditions().add(stretch.condition(tick, age, runOffsets.apply(random)));
      batch.targets().add(stretch.target(tick));
    }
    return batch;
  }

  private Function<RandomGenerator, double[]> runOffsets(BiasAugmentation drift) {
    return drift.equals(BiasAugmentation.NONE)
        ? random -> new double[layout.channelCount()]
        : drift.among(runs.stream().map(this::scaled).toList());
  }

  private List<float[]> scaled(Series run) {
    return Views.mapped(run.samples(), s -> Matrices.floats(layout.scaling().apply(s.values())));
  }

  private int drawAge(RandomGenerator random) {
    if (random.nextDouble() >= recipe.youngShare()) {
      return Integer.MAX_VALUE;
    }
    int youngest = layout.windowSpec().historyTicks();
    double spread = Math.max(1, MATURE_SECONDS * layout.windowSpec().rateHz() / youngest);
    return (int) (youngest * StrictMath.pow(spread, random.nextDouble()));
  }
}
