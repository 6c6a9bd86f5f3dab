package io.diflo.paper.weather;

import io.diflo.calibration.ConformalScores;
import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.RandomSplit;
import io.diflo.paper.experiment.TestSet;
import io.diflo.paper.experiment.TrainingSet;
import io.diflo.paper.image.DataChecksum;
import io.diflo.paper.image.Image;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Maps with the map of six hours later, split in time 70:10:20 (Appendix J.2) and scaled so that
 * the training maps fill [−1, 1]. No pair reaches across a split.
 */
record ForecastData(List<Pair> training, List<Pair> calibration, List<Pair> test) {
  private static final long LEAD_SECONDS = Duration.ofHours(6).toSeconds();

  /**
   * Chan, Molina and Metzler's hot spot has this share of the side as its radius, in whole cells.
   */
  private static final double HOT_SPOT_RADIUS = 0.03;

  private static final double COLD_SHARE = 0.1;

  static ForecastData of(NavigableMap<Long, float[]> kelvins) {
    List<Long> times = List.copyOf(kelvins.keySet());
    long calibrationStart = times.get(times.size() * 7 / 10);
    long testStart = times.get(times.size() * 8 / 10);
    var range = rangeOf(kelvins.headMap(calibrationStart).values().stream());
    NavigableMap<Long, float[]> scaled = new TreeMap<>();
    kelvins.forEach((time, map) -> scaled.put(time, scaled(map, range)));
    var split =
        new ForecastData(
            pairs(scaled.headMap(calibrationStart)),
            pairs(scaled.subMap(calibrationStart, testStart)),
            pairs(scaled.tailMap(testStart)));
    long needed = ConformalScores.fewestFor(ConformalScores.PER_SAMPLE_ALPHA);
    if (split.calibration.size() < needed || split.training.isEmpty() || split.test.isEmpty()) {
      throw new BadInputException(
          "too few maps have another six hours later: %d to train on, %d to calibrate on where %d are needed, and %d to test on"
              .formatted(
                  split.training.size(), split.calibration.size(), needed, split.test.size()));
    }
    if (!(range.getMax() > range.getMin())) {
      throw new BadInputException("the training maps hold one temperature throughout");
    }
    return split;
  }

  /** With calibration and test divided at random: one week's weather differs from the next's. */
  ForecastData exchangeable() {
    var split = RandomSplit.of(calibration, test);
    return new ForecastData(training, split.calibration(), split.test());
  }

  /** The test pairs, against the same conditions with a hot spot. */
  TestSet testSet() {
    return new TestSet(
        calibration.stream().map(Pair::condition).toList(),
        test,
        List.of(new TestSet.Invalid("", hotSpots())));
  }

  static DoubleSummaryStatistics rangeOf(Stream<float[]> maps) {
    return maps.flatMapToDouble(map -> IntStream.range(0, map.length).mapToDouble(i -> map[i]))
        .summaryStatistics();
  }

  /** Takes {@code range} to [−1, 1]. */
  static float[] scaled(float[] values, DoubleSummaryStatistics range) {
    float[] scaled = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      scaled[i] =
          (float) (2 * (values[i] - range.getMin()) / (range.getMax() - range.getMin()) - 1);
    }
    return scaled;
  }

  TrainingSet trainingPairs() {
    return new TrainingSet(
        DataChecksum.of(
            training.stream().flatMap(pair -> Stream.of(pair.condition(), pair.target()))),
        random -> training.get(random.nextInt(training.size())));
  }

  /**
   * Each test condition, with a disc as hot as the hottest training cell somewhere usually cold.
   */
  List<float[]> hotSpots() {
    int side = Image.square(1, test.get(0).condition()).width();
    int radius = Math.max(1, (int) (HOT_SPOT_RADIUS * side));
    List<Integer> cold = coldCells();
    var random = new SplittableRandom(0);
    List<float[]> spotted = new ArrayList<>();
    for (Pair pair : test) {
      int centre = cold.get(random.nextInt(cold.size()));
      int row = centre / side;
      Image map = Image.square(1, pair.condition());
      spotted.add(
          Image.grey(
                  side,
                  (x, y) ->
                      Math.hypot(x - centre % side, y - row) <= radius ? 1 : map.sample(x, y, 0))
              .values());
    }
    return spotted;
  }

  private List<Integer> coldCells() {
    double[] sums = new double[training.get(0).condition().length];
    training.forEach(pair -> Arrays.setAll(sums, i -> sums[i] + pair.condition()[i]));
    return IntStream.range(0, sums.length)
        .boxed()
        .sorted(Comparator.comparingDouble(cell -> sums[cell]))
        .limit((long) (COLD_SHARE * sums.length))
        .toList();
  }

  private static List<Pair> pairs(Map<Long, float[]> maps) {
    List<Pair> pairs = new ArrayList<>();
    maps.forEach(
        (time, map) ->
            Optional.ofNullable(maps.get(time + LEAD_SECONDS))
                .ifPresent(later -> pairs.add(new Pair(map, later))));
    return pairs;
  }
}
