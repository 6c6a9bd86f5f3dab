package io.diflo.model.trainer;

import io.diflo.model.device.Placement;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import java.util.ArrayList;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt64;

/** Algorithm 1 as one graph: the coupling, negative mining, the loss and the update. */
final class TrainingStep {
  private final TrainingConfig training;
  private final long seed;
  private final PackedInputs packedInputs;

  // TensorFlow reads seeds on the host, so these two never travel to a GPU.
  private final Operand<TInt64> noiseSeed;
  private final Operand<TInt64> timeSeed;

  private final Operand<TFloat32> terms;
  private final Op accumulate;
  private final Op update;

  TrainingStep(Ops tf, Network network, TrainingConfig training, Variables variables, long seed) {
    this.training = training;
    this.seed = seed;
    noiseSeed = tf.placeholder(TInt64.class, Placeholder.shape(Shape.of(2)));
    timeSeed = tf.placeholder(TInt64.class, Placeholder.shape(Shape.of(2)));
    packedInputs = new PackedInputs(tf);

    Objective.Terms loss = loss(tf, network, network.field(tf, variables));
    terms = tf.stack(List.of(loss.flow(), loss.repel(), loss.curve()));

    var rate = packedInputs.next();
    var count = packedInputs.next();
    var passShare = packedInputs.next();
    var emaShare = packedInputs.next();
    var gradients = variables.gradientsOf(loss.total());
    if (training.batchesPerStep() > 1) {
      gradients = variables.runningMeans("gradient", gradients, passShare);
    }
    accumulate = all(tf, gradients);
    var weights = training.optimizer().update(tf, gradients, variables, rate, count);
    if (training.emaDecay() > 0) {
      weights = variables.runningMeans(Snapshot.EMA_SLOT, weights, emaShare);
    }
    update = all(tf, weights);
  }

  /**
   * Runs batch {@code number}, counted from 0, in one call. The noise depends only on the seed and
   * that number, so a resumed run draws the same noise as an uninterrupted one.
   */
  Result run(Session session, long number, Examples.Batch batch, boolean traced) {
    int step = (int) (number / training.batchesPerStep());
    int pass = (int) (number % training.batchesPerStep()) + 1;
    float[] scalars = {
      (float) training.schedule().rateAt(step),
      step + 1,
      1f / pass,
      (float) training.emaShare(step + 1)
    };
    var inputs = List.of(batch.conditions(), batch.targets(), batch.negatives(), List.of(scalars));
    try (var packed = packedInputs.pack(inputs);
        var forNoise = TInt64.vectorOf(seed, number + 1);
        var forTime = TInt64.vectorOf(seed, -number - 1)) {
      Session.Runner runner =
          session
              .runner()
              .feed(packedInputs.placeholder(), packed)
              .feed(noiseSeed, forNoise)
              .feed(timeSeed, forTime)
              .fetch(terms)
              .addTarget(pass < training.batchesPerStep() ? accumulate : update);
      return traced ? Placement.trace(runner) : runner.run();
    }
  }

  private Objective.Terms loss(Ops tf, Network network, VectorField field) {
    int supplied = training.suppliedNegatives();
    var valid = network.encode(tf, packedInputs.next(training.batchSize(), network.features()));
    var targets = packedInputs.next(training.batchSize(), network.targets());
    var negatives = packedInputs.next(supplied, network.features());
    Coupling coupling = couple(tf, network.toState(tf, valid, targets));
    if (!training.objective().hasHinges()) {
      var v = coupling.velocityOf(field.given(valid));
      return training.objective().loss(tf, coupling.u(), v, v);
    }
    List<Operand<TFloat32>> parts = new ArrayList<>(List.of(network.encode(tf, negatives)));
    for (RowRange rows : new RowRange(supplied, training.batchSize()).shards()) {
      parts.add(
          training
              .pgd()
              .mine(
                  tf,
                  field,
                  coupling.of(tf, rows),
                  rows.of(tf, valid),
                  c -> network.confine(tf, c)));
    }
    var invalid = tf.concat(parts, tf.constant(0));
    var v = coupling.velocityOf(field.given(valid));
    var w = coupling.velocityOf(field.given(tf.stopGradient(invalid)));
    return training.objective().loss(tf, coupling.u(), v, w);
  }

  private Coupling couple(Ops tf, Operand<TFloat32> x1) {
    var x0 = tf.random.statelessRandomNormal(tf.constant(x1.shape()), noiseSeed);
    var t = tf.random.statelessRandomUniform(tf.array(training.batchSize(), 1), timeSeed);
    return Coupling.of(tf, x0, x1, t);
  }

  private static Op all(Ops tf, List<Operand<TFloat32>> results) {
    return tf.withControlDependencies(List.<Op>copyOf(results)).noOp();
  }
}
