package io.diflo.model.pipeline;

import io.diflo.model.device.Device;
import io.diflo.model.device.NativeHeap;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Checkpoint;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.folder.TrainingData;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.model.prediction.Ensemble;
import io.diflo.model.prediction.Stacking;
import io.diflo.model.residual.ControlMask;
import io.diflo.model.residual.ResidualNetwork;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.trainer.Trainer;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tensorflow.proto.GraphDef;

/**
 * Lets every normal run both train and calibrate. It trains one model on all of them, to be
 * deployed, and one without each fold, which scores that fold as the deployed one will a new run.
 *
 * @param log takes lines on the progress
 */
public record CrossFitting(
    FeatureLayout layout,
    Recipe recipe,
    long seed,
    Device device,
    Checkpoints checkpoints,
    Consumer<String> log) {
  private static final int WINDOWS_FOR_CLOSED_FORMS = 20_000;

  /** Windows with this many values in all are fitted in about a second. */
  private static final int CHEAP_VALUES = 12_000_000;

  /** Where each field keeps its progress. */
  @FunctionalInterface
  public interface Checkpoints {
    /**
     * The checkpoint of one field.
     *
     * @param field the number of the fold that it leaves out, or {@link Folds#COUNT} for none
     * @param job all that its weights depend on
     */
    Checkpoint of(int field, Record job);
  }

  /** The model to deploy, and the runs to calibrate it on. */
  public record Fitted(TrainedField field, List<HeldOut> heldOut) {}

  private record Job(FeatureLayout layout, Recipe recipe, long seed, List<Excerpt> data) {}

  private record Fit(
      HorizonNetwork network,
      Snapshot end,
      Optional<Ensemble> ensemble,
      Optional<SolveGraph.ResidualOps> residuals) {}

  /** Trains the four models, as many at a time as there are cores and the heap allows. */
  public Fitted run(Folds folds) {
    WindowPool pool = new WindowPool(layout, recipe, folds.all());
    Progress progress = progress(Folds.COUNT + 1);
    int affordable =
        HeapBudget.of(layout.channelCount(), layout.windowSpec()).modelsAtATime(folds.runs());
    List<Fit> fits =
        new OrderedJobs(Math.min(Runtime.getRuntime().availableProcessors(), affordable))
            .map(
                IntStream.rangeClosed(0, Folds.COUNT).boxed().toList(),
                field -> fit(field, folds, pool, progress));
    return assemble(fits.get(Folds.COUNT), folds.runs(), fits.subList(0, Folds.COUNT), folds, pool);
  }

  /** Split conformal, at a quarter of the cost: the model without the first fold is deployed. */
  public Fitted holdingOutOneFold(Folds folds) {
    WindowPool pool = new WindowPool(layout, recipe, folds.all());
    Fit fit = fit(0, folds, pool, progress(1));
    return assemble(fit, folds.without(0), List.of(fit), folds, pool);
  }

  private Progress progress(int fields) {
    return new Progress(fields, recipe.training().schedule().steps(), System::nanoTime, log);
  }

  /** Wide windows are costly, so a short recording of them is drawn only twice over. */
  private int windowsForClosedForms(WindowPool windows) {
    int cheap = CHEAP_VALUES / (layout.fieldFeatures() + layout.targets());
    return Math.min(WINDOWS_FOR_CLOSED_FORMS, Math.max(cheap, 2 * windows.size()));
  }

  private Fit fit(int field, Folds folds, WindowPool pool, Progress progress) {
    List<Series> runs = folds.without(field);
    WindowPool windows = pool.of(runs);
    BiasAugmentation bias =
        recipe.closedForms().map(Recipe.ClosedForms::drift).orElse(recipe.drift());
    var network =
        new HorizonNetwork(
            recipe, windows.sampleInBatches(bias, seed, windowsForClosedForms(windows)));
    var job =
        new Job(
            layout,
            recipe.withResiduals(Optional.empty()),
            seed,
            runs.stream().map(run -> Excerpt.of(run).unnamed()).toList());
    Checkpoint checkpoint = checkpoints.of(field, job);
    Snapshot start = checkpoint.resume(job);
    progress.resume(field, start.step());
    Snapshot end =
        new Trainer(network, recipe.training(), seed, device)
            .train(
                windows.examples(),
                start,
                snapshot -> {
                  if (progress.isDue(field, snapshot)) {
                    checkpoint.save(job, snapshot);
                    progress.report(field, snapshot);
                  }
                });
    var residuals =
        recipe
            .residuals()
            .map(
                r ->
                    ResidualNetwork.train(
                        NormalRuns.residualRows(runs, layout),
                        layout.channelCount(),
                        r,
                        seed,
                        device));
    var ensemble =
        recipe.closedForms().map(forms -> Ensemble.train(layout, windows, recipe, seed, device));
    NativeHeap.trim();
    return new Fit(network, end, ensemble, residuals.map(new ControlMask(layout)::applyTo));
  }

  /** The folds' models also say how far to trust each of the deployed one's forecasts. */
  private Fitted assemble(
      Fit deployed, List<Series> trainedOn, List<Fit> byFold, Folds folds, WindowPool pool) {
    List<Stacking.Outcome> outcomes = new ArrayList<>();
    for (int fold = 0; fold < byFold.size(); fold++) {
      outcomes.addAll(outcomes(byFold.get(fold), pool.of(folds.folds().get(fold))));
    }
    Optional<Stacking> stacking = Stacking.fit(outcomes, layout.predictedChannels().size());
    List<HeldOut> heldOut =
        IntStream.range(0, byFold.size())
            .mapToObj(i -> new HeldOut(folds.folds().get(i), graph(byFold.get(i), stacking)))
            .toList();
    var provenance =
        new Provenance(
            recipe,
            seed,
            trainedOn.stream().map(Excerpt::of).toList(),
            trainedOn.stream().flatMap(run -> DataFingerprints.of(run).stream()).toList(),
            deployed.end.curve(),
            TrainingData.UNKNOWN);
    GraphDef graph = graph(deployed, stacking);
    return new Fitted(
        new TrainedField(layout, deployed.network.gaussian(), provenance, graph), heldOut);
  }

  private List<Stacking.Outcome> outcomes(Fit fit, WindowPool unseen) {
    if (fit.ensemble.isEmpty() || unseen.isEmpty()) {
      return List.of();
    }
    var solve = SolveGraph.of(fit.network, fit.end.variables(), recipe.solver());
    try (SolveSession flow = new SolveSession(solve, device)) {
      return fit.ensemble.get().outcomes(unseen, flow, seed, device);
    }
  }

  private GraphDef graph(Fit fit, Optional<Stacking> stacking) {
    SolveGraph.PredictionOps prediction =
        fit.ensemble
            .flatMap(ensemble -> stacking.map(ensemble::stackedBy))
            .orElse(SolveGraph.PredictionOps.FLOW_ALONE);
    return SolveGraph.of(
        fit.network,
        fit.end.variables(),
        recipe.solver(),
        layout.features(),
        prediction,
        fit.residuals);
  }
}
