package io.diflo.model.pipeline;

import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.trainer.Trainer;
import io.diflo.model.window.FeatureLayout;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fits a field to normal runs: its closed-form parts, then its weights. The calibration runs only
 * temper its predictions, and leave its scores as unbiased on them as on any new run.
 */
public final class FieldFit {
  private static final int WINDOWS_FOR_CLOSED_FORMS = 20_000;
  private static final int WINDOWS_FOR_TEMPERING = 5_000;

  /** All that the weights depend on. */
  record Job(FeatureLayout layout, Recipe recipe, long seed, List<Excerpt> data) {}

  private final Job job;
  private final Split split;

  public FieldFit(FeatureLayout layout, Recipe recipe, long seed, Split split) {
    this.job = new Job(layout, recipe, seed, split.training().stream().map(Excerpt::of).toList());
    this.split = split;
  }

  Job job() {
    return job;
  }

  /** Trains from {@code start} to the end, and hands out snapshots along the way. */
  public TrainedField run(Device device, Snapshot start, Consumer<Snapshot> progress) {
    Recipe recipe = job.recipe();
    List<Series> runs = split.training();
    BiasAugmentation wider =
        recipe.closedForms().map(Recipe.ClosedForms::drift).orElse(recipe.drift());
    WindowPool windows = new WindowPool(job.layout(), recipe, runs);
    HorizonNetwork network =
        new HorizonNetwork(recipe, windows.sample(wider, job.seed(), WINDOWS_FOR_CLOSED_FORMS));
    Examples examples = windows.examples();
    Snapshot end =
        new Trainer(network, recipe.training(), job.seed(), device)
            .train(examples, start, progress);
    List<String> fingerprints =
        runs.stream().flatMap(run -> DataFingerprints.of(run).stream()).toList();
    return new TrainedField(
        job.layout(),
        network.gaussian(),
        new Provenance(recipe, job.seed(), job.data(), fingerprints, end.curve()),
        SolveGraph.of(tempered(network, end, device), end.variables(), recipe.solver()));
  }

  private HorizonNetwork tempered(HorizonNetwork network, Snapshot end, Device device) {
    Recipe recipe = job.recipe();
    FeatureLayout layout = job.layout();
    WindowPool unseen = new WindowPool(layout, recipe, split.calibration());
    if (recipe.closedForms().isEmpty() || unseen.isEmpty()) {
      return network;
    }
    var windows = unseen.sample(BiasAugmentation.NONE, job.seed(), WINDOWS_FOR_TEMPERING);
    var graph = SolveGraph.of(network, end.variables(), recipe.solver());
    try (SolveSession trained = new SolveSession(graph, device)) {
      return network.temperedBy(windows, trained, layout.predictedChannels().size());
    }
  }
}
