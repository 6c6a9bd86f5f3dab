package io.diflo.paper.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Times the same batch with and without S_DOT. The two alternate, so that load affects both alike.
 */
final class ScoreCost {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 60;

  private ScoreCost() {}

  static List<Measurement> of(TrainedFlow flow, Sampler sampler, List<float[]> conditions) {
    try (TrainedFlow.Reader plain = flow.open(sampler.prediction());
        TrainedFlow.Reader scored = flow.open(sampler.scored())) {
      List<float[]> batch = conditions.stream().limit(plain.batchSize()).toList();
      double[] plainMs = new double[WARM_UP_ROUNDS + ROUNDS];
      double[] overheads = new double[plainMs.length];
      for (int i = 0; i < plainMs.length; i++) {
        double before = millis(plain, batch);
        double with = millis(scored, batch) + millis(scored, batch);
        plainMs[i] = (before + millis(plain, batch)) / 2;
        overheads[i] = with / 2 / plainMs[i] - 1;
      }
      return List.of(
          new Measurement("batch", batch.size()),
          new Measurement("solve_ms", median(plainMs)),
          new Measurement("dot_overhead", median(overheads)));
    }
  }

  private static double millis(TrainedFlow.Reader reader, List<float[]> batch) {
    long start = System.nanoTime();
    reader.read(batch, new SplittableRandom(0));
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(double[] rounds) {
    return Arrays.stream(rounds).skip(WARM_UP_ROUNDS).sorted().toArray()[ROUNDS / 2];
  }
}
