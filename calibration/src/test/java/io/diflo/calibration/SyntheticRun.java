package io.diflo.calibration;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores that hang together in time, as those of overlapping windows do. */
record SyntheticRun(String recording, List<Scores> scores) implements ScoredRun {
  static final double RATE_HZ = 10;

  /** Each of {@code deviations} is that of one channel's residuals. S_DOT follows the first. */
  static SyntheticRun of(
      String recording, int windows, SplittableRandom random, double... deviations) {
    float[][][] all = new float[windows][ScoreKind.values().length][];
    int s = 0;
    for (ScoreKind score : ScoreKind.values()) {
      int width = score == ScoreKind.S_DOT ? 1 : deviations.length;
      double[] levels = DoubleStream.generate(random::nextGaussian).limit(width).toArray();
      for (float[][] window : all) {
        window[s] = new float[width];
        for (int c = 0; c < width; c++) {
          levels[c] = 0.9 * levels[c] + 0.436 * random.nextGaussian();
          window[s][c] =
              (float)
                  (deviations[c] * (score == ScoreKind.S_DOT ? Math.exp(levels[c]) : levels[c]));
        }
      }
      s++;
    }
    List<ScoreKind> order = List.of(ScoreKind.values());
    return new SyntheticRun(
        recording,
        Stream.of(all).<Scores>map(window -> score -> window[order.indexOf(score)]).toList());
  }

  @Override
  public int windows() {
    return scores.size();
  }

  @Override
  public void forEach(ObjDoubleConsumer<Scores> action) {
    IntStream.range(0, windows()).forEach(i -> action.accept(scores.get(i), i / RATE_HZ));
  }

  boolean isStoppedBy(Calibration calibration) {
    var meter = new RiskMeter(calibration);
    return scores.stream()
        .anyMatch(window -> meter.add(window).filter(risk -> risk.value() > 1).isPresent());
  }
}
