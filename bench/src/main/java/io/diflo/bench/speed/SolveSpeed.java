package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.device.ProbeGraphs;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.SolveGraphParts;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.horizon.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Times the model call for one window, from Java array to Java array. */
final class SolveSpeed {
  private static final String TASK = "solve";
  private static final Rounds SOLVES = new Rounds(5_000, 20_000);

  /** Where a session's weights land in memory moves its time by more than S_DOT does. */
  private static final int SESSION_PAIRS = 5;

  private static final Rounds TURN = new Rounds(10, 30);
  private static final int TURNS = 40;

  private final Model model;
  private final List<List<float[]>> windows;

  SolveSpeed(Model model) {
    this.model = model;
    windows = model.thresholds().probes().stream().map(p -> List.of(p.condition())).toList();
  }

  List<Result> on(Device device, String method) {
    try (SolveSession field = model.load(device)) {
      return SOLVES.of(i -> field.forecast(window(i))).summary(TASK, method);
    }
  }

  /** The overhead of any call to TensorFlow. */
  List<Result> callOverhead() {
    try (GraphCall empty = ProbeGraphs.emptyGraph(Device.CPU, model.layout().features())) {
      return SOLVES.of(i -> empty.run(window(i))).summary(TASK, "empty_graph");
    }
  }

  List<Result> by(PyTorch peer) {
    var conditions = model.thresholds().probes().stream().map(Thresholds.Probe::condition).toList();
    return peer.solves(TASK, job(model, conditions, 1, SOLVES));
  }

  /** The peer's job: these conditions, with the results that {@code model} gives for them. */
  static PyTorch.Solves job(Model model, List<float[]> conditions, int batchSize, Rounds rounds) {
    Recipe recipe = model.field().provenance().recipe();
    try (SolveSession field = model.load(Device.CPU)) {
      List<Forecast> forecasts = field.forecast(conditions);
      return new PyTorch.Solves(
          recipe.mlp(),
          recipe.solver().steps(),
          recipe.residuals().orElseThrow().relationFloor(),
          SolveGraphParts.of(model.field().graph()).constants(),
          conditions,
          forecasts.stream().map(Forecast::target).toList(),
          forecasts.stream().map(Forecast::score).toList(),
          forecasts.stream().map(f -> f.residuals().values()).toList(),
          forecasts.stream().map(f -> f.residuals().deviations()).toList(),
          batchSize,
          rounds);
    }
  }

  /** How much longer the solve takes with S_DOT than with S_DOT pruned from its graph. */
  List<Result> scoreCost(Device device, String method) {
    double[] percents =
        IntStream.range(0, SESSION_PAIRS).mapToDouble(i -> percentAdded(device)).sorted().toArray();
    return List.of(
        new Result("s_dot", method, "added_percent", percents[percents.length / 2]),
        new Result("s_dot", method, "added_percent_least", percents[0]),
        new Result("s_dot", method, "added_percent_most", percents[percents.length - 1]));
  }

  /** The two graphs alternate in short turns, so that changes in load affect both alike. */
  private double percentAdded(Device device) {
    SolveGraphParts parts = SolveGraphParts.of(model.field().graph());
    List<Double> ratios = new ArrayList<>();
    try (GraphCall scored = parts.withScore(device);
        GraphCall plain = parts.withoutScore(device)) {
      for (int turn = 0; turn < TURNS; turn++) {
        ratios.add(medianSeconds(scored) / medianSeconds(plain));
      }
    }
    ratios.sort(null);
    return 100 * (ratios.get(TURNS / 2) - 1);
  }

  private double medianSeconds(GraphCall call) {
    return TURN.of(i -> call.run(window(i))).medianSeconds();
  }

  private List<float[]> window(int round) {
    return windows.get(round % windows.size());
  }
}
