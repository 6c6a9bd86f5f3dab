package io.diflo.model.prediction;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.Weights;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.LossMinimizer;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.window.FeatureLayout;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/**
 * The forecasts that stand beside the flow's: two autoregressions and a {@link RobustNetwork}. No
 * one of the four is best on every robot, so a {@link Stacking} joins them into the prediction.
 * They read the field's features, and have no part in any score.
 */
public final class Ensemble {
  private static final int MAX_WINDOWS = 20_000;
  private static final int MAX_HELD_OUT_WINDOWS = 3_000;

  /** With many channels, fewer windows are drawn, so that they hold no more values than this. */
  private static final int MAX_VALUES = 8_000_000;

  private static final int BATCH_SIZE = 128;

  /** Trained for longer, the network learns a few runs' manoeuvres by heart. */
  private static final int FIELD_STEPS_PER_STEP = 6;

  private static final double PEAK_LEARNING_RATE = 6e-3;
  private static final AdamW OPTIMIZER =
      new AdamW(/* weightDecay= */ 0.5, AdamW.DEFAULT_BETA2, /* clipNorm= */ 1.0);

  private static final String INPUT = "input_features";
  private static final List<String> OUTPUTS =
      List.of("robust", "univariate", "joint", "log_spread");

  private final Differences differences;
  private final Autoregression linear;
  private final Map<String, float[]> weights;

  /** Each [batch, targets], in the targets' units. */
  record Members(
      Operand<TFloat32> robust,
      Operand<TFloat32> univariate,
      Operand<TFloat32> joint,
      Operand<TFloat32> logSpread) {}

  private Ensemble(Differences differences, Autoregression linear, Map<String, float[]> weights) {
    this.differences = differences;
    this.linear = linear;
    this.weights = weights;
  }

  /** How many windows, of so many features and targets together, {@link #train} holds at once. */
  public static int windowsHeld(long columns) {
    return (int) Math.min(MAX_WINDOWS, MAX_VALUES / columns);
  }

  /** Fits it to the windows that a field of this recipe is trained on. */
  public static Ensemble train(
      FeatureLayout layout, WindowPool windows, Recipe recipe, long seed, Device device) {
    int features = layout.fieldFeatures();
    int columns = features + layout.targets();
    Examples.Batch sample = draw(windows, seed, windowsHeld(columns));
    var differences = new Differences(sample.conditions(), layout.channelCount());
    var linear =
        new Autoregression(
            differences, sample.conditions(), sample.targets(), layout.predictedIndices());

    int steps = Math.max(1, recipe.training().schedule().steps() / FIELD_STEPS_PER_STEP);
    var schedule = new Schedule(steps, steps / 20, PEAK_LEARNING_RATE);
    Map<String, float[]> weights =
        new LossMinimizer(OPTIMIZER, schedule, BATCH_SIZE, seed, device)
            .minimize(
                random -> rows(draw(windows, random.nextLong(), BATCH_SIZE)),
                columns,
                (tf, variables, rows) -> {
                  var conditions = tf.slice(rows, tf.array(0, 0), tf.array(-1, features));
                  var targets = tf.slice(rows, tf.array(0, features), tf.array(-1, -1));
                  var inputs = differences.apply(tf, conditions);
                  return RobustNetwork.of(tf, variables, inputs, linear.fromOwnChannel(tf, inputs))
                      .loss(tf, tf.math.div(targets, tf.constant(linear.errors())));
                });
    return new Ensemble(differences, linear, weights);
  }

  /** What it and {@code flow} forecast for some windows that neither was trained on. */
  public List<Stacking.Outcome> outcomes(
      WindowPool unseen, Forecaster flow, long seed, Device device) {
    int targets = linear.errors().length;
    int count = Math.min(MAX_HELD_OUT_WINDOWS, MAX_VALUES / 10 / targets);
    Examples.Batch windows = draw(unseen, seed, count);
    List<Forecast> flows = flow.forecast(windows.conditions());
    List<Stacking.Outcome> outcomes = new ArrayList<>();
    try (GraphCall members = load(device)) {
      for (int i = 0; i < count; i++) {
        float[][] found = members.run(List.of(windows.conditions().get(i)));
        if (flows.get(i).isFinite()) {
          var forecasts = List.of(found[0], flows.get(i).target(), found[1], found[2]);
          outcomes.add(new Stacking.Outcome(forecasts, found[3], windows.targets().get(i)));
        }
      }
    }
    return outcomes;
  }

  /** The prediction that {@code stacking} makes of these forecasts and the flow's. */
  public SolveGraph.PredictionOps stackedBy(Stacking stacking) {
    return (tf, features, flow) -> {
      Members members = members(tf, features);
      return stacking.apply(
          tf, List.of(members.robust, flow, members.univariate, members.joint), members.logSpread);
    };
  }

  private Members members(Ops tf, Operand<TFloat32> conditions) {
    var inputs = differences.apply(tf, conditions);
    var own = linear.fromOwnChannel(tf, inputs);
    var network = RobustNetwork.of(tf, Weights.frozen(tf, weights), inputs, own);
    var units = tf.withName("units").constant(linear.errors());
    return new Members(
        tf.math.mul(network.change(), units),
        tf.math.mul(own, units),
        tf.math.mul(tf.math.add(own, linear.correction(tf, inputs)), units),
        network.logSpread());
  }

  private GraphCall load(Device device) {
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      var shape = Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, differences.size()));
      Members members = members(tf, tf.withName(INPUT).placeholder(TFloat32.class, shape));
      var outputs = List.of(members.robust, members.univariate, members.joint, members.logSpread);
      for (int i = 0; i < outputs.size(); i++) {
        tf.withName(OUTPUTS.get(i)).identity(outputs.get(i));
      }
      return new GraphCall(
          graph.toGraphDef(), device.forSolving(), INPUT, differences.size(), OUTPUTS);
    }
  }

  private static Examples.Batch draw(WindowPool windows, long seed, int count) {
    return windows.sample(BiasAugmentation.NONE, seed, count);
  }

  /** Each condition, followed by its target. */
  private static List<float[]> rows(Examples.Batch batch) {
    return IntStream.range(0, batch.targets().size())
        .mapToObj(i -> joined(batch.conditions().get(i), batch.targets().get(i)))
        .toList();
  }

  private static float[] joined(float[] first, float[] second) {
    return FloatBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
