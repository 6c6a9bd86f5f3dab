package io.diflo.model.trainer;

import io.diflo.model.device.Device;
import io.diflo.model.device.Placement;
import io.diflo.model.flow.Matrix;
import io.diflo.model.flow.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tensorflow.Graph;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.ConfigProto;

/** Trains a field. On one CPU, the same seed and examples give the same weights, bit for bit. */
public record Trainer(Network network, TrainingConfig training, long seed, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(Trainer.class);
  private static final int MIN_SNAPSHOTS = 20;
  private static final int STEPS_PER_SNAPSHOT = 2_000;
  private static final int CURVE_POINTS = 200;

  /** Runs the steps that remain after {@code start}, and passes snapshots to {@code progress}. */
  public Snapshot train(Examples examples, Snapshot start, Consumer<Snapshot> progress) {
    ConfigProto config = device.forTraining();
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      Variables variables = new Variables(tf, seed, start.variables());
      TrainingStep trainingStep = new TrainingStep(tf, network, training, variables, seed);
      try (Session session = new Session(graph, config)) {
        List<Loss> curve = new ArrayList<>(start.curve());
        Snapshot latest = start;
        for (int step = start.step(); step < training.schedule().steps(); step++) {
          Loss loss = runStep(trainingStep, session, step, examples, step == start.step());
          if (isAmongEvenlySpaced(CURVE_POINTS, loss.step())) {
            curve.add(loss);
          }
          if (isAmongEvenlySpaced(snapshots(), loss.step())) {
            latest = new Snapshot(loss.step(), variables.read(session), List.copyOf(curve));
            progress.accept(latest);
          }
        }
        return latest;
      }
    }
  }

  /** Runs one step, and returns the loss of its last batch. */
  private Loss runStep(
      TrainingStep trainingStep, Session session, int step, Examples examples, boolean first) {
    float[] terms = {};
    for (int pass = 0; pass < training.batchesPerStep(); pass++) {
      long number = (long) step * training.batchesPerStep() + pass;
      boolean traced = first && pass == 0;
      try (Result result = trainingStep.run(session, number, draw(examples, number), traced)) {
        if (traced) {
          LOG.info("Training on {}", device.confirm(Placement.of(result)));
        }
        terms = Matrix.values(result.get(0));
      }
      if (!Float.isFinite(terms[0] + terms[1] + terms[2])) {
        throw new IllegalStateException("the loss is not finite at step " + step);
      }
    }
    return new Loss(step + 1, terms[0], terms[1], terms[2]);
  }

  private Examples.Batch draw(Examples examples, long number) {
    var random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number);
    return examples.draw(random, training.batchSize(), training.suppliedNegatives());
  }

  private int snapshots() {
    int wanted = training.schedule().steps() / STEPS_PER_SNAPSHOT;
    return Math.min(CURVE_POINTS, Math.max(MIN_SNAPSHOTS, wanted));
  }

  /** Whether {@code step} is among {@code count} evenly spread ones, the last step included. */
  private boolean isAmongEvenlySpaced(int count, int step) {
    return (long) step * count % training.schedule().steps() < count;
  }
}
