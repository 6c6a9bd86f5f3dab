package io.diflo.model.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.trainer.Examples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tensorflow.Graph;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.GraphDef;

class SolveSessionTest {
  private static final int FEATURES = 6;
  private static final int TARGETS = 4;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<float[]> windows = rows(SolveSession.MAX_BATCH + 3, FEATURES);

  private float[] uniform(long size, double bound) {
    float[] values = new float[(int) size];
    for (int i = 0; i < size; i++) {
      values[i] = (float) random.nextDouble(-bound, bound);
    }
    return values;
  }

  private List<float[]> rows(int count, int columns) {
    return Stream.generate(() -> uniform(columns, 1)).limit(count).toList();
  }

  /** With weights so large that every term shows in the outputs. */
  private GraphDef graph(Recipe recipe, Solver.Method method) {
    var examples = new Examples.Batch(windows, rows(windows.size(), TARGETS), List.of());
    Network network = new HorizonNetwork(recipe, examples);
    Map<String, float[]> weights = new HashMap<>();
    try (Graph scratch = new Graph()) {
      Ops tf = Ops.create(scratch);
      network.field(
          tf,
          (name, shape, bound) -> {
            weights.put(name, uniform(shape.size(), 0.2));
            return tf.constant(0f);
          });
    }
    return SolveGraph.of(network, weights, new Solver(method, 3));
  }

  @ParameterizedTest
  @CsvSource({"EULER, false", "HEUN, false", "EULER, true"})
  void givesWhatTheStoredGraphGivesSinglyAndInBatches(Solver.Method method, boolean bare) {
    GraphDef graph = graph(bare ? Recipe.of(20).asInThePaper() : Recipe.of(20), method);
    var outputs = List.of(SolveGraph.TARGET, SolveGraph.SCORE);
    try (SolveSession session = new SolveSession(graph, Device.CPU);
        GraphCall stored =
            new GraphCall(
                graph, Device.CPU.forSolving(), SolveGraph.CONDITION, FEATURES, outputs)) {
      List<Forecast> batch = session.forecast(windows);
      assertThat(batch).hasSameSizeAs(windows);
      for (int i : new int[] {0, 1, windows.size() - 1}) {
        List<float[]> one = List.of(windows.get(i));
        float[][] expected = stored.run(one);
        assertThat(expected[1][0]).isGreaterThan(1e-2f);
        for (Forecast forecast : List.of(batch.get(i), session.forecast(one).get(0))) {
          assertThat(forecast.target()).containsExactly(expected[0], within(1e-5f));
          assertThat(forecast.score()).isCloseTo(expected[1][0], within(1e-5));
        }
      }
    }
  }

  @Test
  void aWindowThatIsNotFiniteNeverScoresAsIfItWere() {
    try (var session = new SolveSession(graph(Recipe.of(20), Solver.Method.EULER), Device.CPU)) {
      for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
        float[] window = windows.get(0).clone();
        window[2] = bad;
        assertThat(session.forecast(List.of(window)).get(0).isFinite()).isFalse();
      }
    }
  }

  @Test
  void givesTheSameScoresWithoutThePrediction() {
    try (var session = new SolveSession(graph(Recipe.of(20), Solver.Method.EULER), Device.CPU)) {
      assertThat(session.scores(windows))
          .allMatch(forecast -> forecast.target().length == 0)
          .map(Forecast::score)
          .isEqualTo(session.forecast(windows).stream().map(Forecast::score).toList());
    }
  }

  @Test
  void loadsNothingOnceItIsClosed() {
    var session = new SolveSession(graph(Recipe.of(20), Solver.Method.EULER), Device.CPU);
    session.close();
    assertThatIllegalStateException().isThrownBy(() -> session.sample(windows));
  }

  @Test
  void foldsEveryActivationTimeTermAndEulerStep() {
    GraphDef folded = Folding.of(graph(Recipe.of(20), Solver.Method.EULER));
    int solves = List.of(SolveGraph.TARGET, SolveGraph.SAMPLES).size();
    assertThat(folded.getNodeList())
        .filteredOn(n -> n.getOp().equals("SoftplusGrad"))
        .hasSize(solves * 9);
    assertThat(folded.getNodeList())
        .filteredOn(n -> n.getOp().equals("BiasAdd") && n.getName().startsWith("folded"))
        .hasSize(solves * 6 - 1); // From x₀ = 0, the first time term has no product to join.
  }

  @Test
  void foldsTheWhiteningIntoTheLayersThatReadIt() {
    GraphDef folded = Folding.of(graph(Recipe.of(20), Solver.Method.EULER));
    assertThat(folded.getNodeList())
        .filteredOn(n -> n.getOp().equals("MatMul") && n.getInput(0).equals("encode/matrix"))
        .map(n -> n.getInput(1))
        .containsExactlyInAnyOrder("condition_weights", "decode/matrix");
  }

  @Test
  void refusesAWindowOfAnotherLengthAndAnyOnceItIsClosed() {
    var session = new SolveSession(graph(Recipe.of(20), Solver.Method.EULER), Device.CPU);
    try (session) {
      assertThatThrownBy(() -> session.forecast(rows(1, FEATURES + 1)))
          .hasMessage("a row has 7 values, not 6");
      assertThat(session.forecast(windows)).allMatch(Forecast::isFinite);
    }
    assertThatThrownBy(() -> session.forecast(windows)).hasMessage("the session is closed");
  }
}
