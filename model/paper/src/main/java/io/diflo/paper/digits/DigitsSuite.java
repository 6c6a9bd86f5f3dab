package io.diflo.paper.digits;

import io.diflo.model.flow.Solver;
import io.diflo.paper.diffpath.DiffPath;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.NegativeMiner;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PaperTable;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TestSet;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageFolder;
import io.diflo.paper.image.ImageMiners;
import io.diflo.paper.image.ImageSet;
import io.diflo.paper.image.SvgGrid;
import io.diflo.paper.image.UNet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Section 4.3: Tables 3 and 5, and the style transfer's columns of Tables 6 and 10. */
final class DigitsSuite implements Suite {
  private static final int SHOWN = 12;

  /**
   * Where the data is.
   *
   * @param svhn empty for the stand-in
   * @param offManifold at least one set
   * @param outliers any folder of pictures, for outlier exposure
   */
  record Sources(
      Path mnist,
      Optional<Path> svhn,
      Map<ImageSet, Path> offManifold,
      Optional<Path> outliers,
      boolean invertOutliers) {
    Optional<List<float[]>> readOutliers(int side) {
      return outliers.map(
          path ->
              new ImageFolder(path).readGrey(side).stream().map(this::invertedIfAsked).toList());
    }

    private float[] invertedIfAsked(float[] outlier) {
      return invertOutliers ? Image.square(1, outlier).inverted().values() : outlier;
    }
  }

  private final Path folder;
  private final UNet network;
  private final Experiment experiment;
  private final StyleTransferData data;
  private final Problem problem;
  private final int exported;
  private final Optional<NegativeMiner> exposure;
  private final List<String> caveats = new ArrayList<>();

  /** Reads all data, so that bad input is refused before any training. */
  DigitsSuite(CheckpointedTrainer trainer, Budget budget, Path folder, Sources sources) {
    this.folder = folder;
    network = budget.choose(DigitsPresets.QUICK_NETWORK, DigitsPresets.PAPER_NETWORK);
    experiment = budget.experiment(DigitsPresets.QUICK, DigitsPresets.PAPER);
    data =
        StyleTransferData.read(sources.mnist(), sources.svhn())
            .exchangeable(budget.choose(300, Integer.MAX_VALUE));
    int side = network.side();
    int tested = data.test().all().size();
    exported = budget.choose(tested, 50_000);
    exposure = sources.readOutliers(side).map(ImageMiners::exposureTo);
    if (sources.svhn().isEmpty()) {
      caveats.add("Stand-in data, so no reproduction: drawn house numbers take the place of SVHN.");
    }
    caveats.add(
        "Not measured: FID and LPIPS, which need pretrained networks. Their tools can read images/.");
    if (exposure.isEmpty()) {
      caveats.add("Not measured: outlier exposure, whose folder was not given.");
    }
    List<TestSet.Invalid> invalid = new ArrayList<>();
    for (ImageSet set : List.of(ImageSet.FASHION, ImageSet.KMNIST)) {
      Optional.ofNullable(sources.offManifold().get(set))
          .ifPresentOrElse(
              path -> invalid.add(set.asInvalid(path, side, tested)),
              () -> caveats.add(set.missingCaveat()));
    }
    var calibration = data.calibration().stream().map(one -> one.at(side)).toList();
    problem =
        new Problem(
            "digits",
            trainer,
            data.pairs(side),
            new TestSet(calibration, data.testPairs(side, tested), invalid),
            budget.choose(DigitsPresets.QUICK_SAMPLER, DigitsPresets.PAPER_SAMPLER),
            (predictions, truths) -> List.of());
  }

  @Override
  public List<PaperTable> tables() {
    return List.of(
        new PaperTable(
            "3",
            "Style transfer",
            1,
            List.of(
                problem.sDotRow("diflo", experiment, this::draw),
                problem.sDotRow(
                    "diflo_transforms", experiment.minedBy(ImageMiners.transforms()), this::draw),
                problem.sDotRow("fm_dot", experiment.plain(), this::draw),
                problem.likelihood(experiment))),
        new PaperTable("5", "Solvers", 1, solvers(problem.as("digits_solvers"))),
        new PaperTable("6", "Negative miners", 1, miners(problem.as("digits_miners"))),
        DiffPath.table(problem, experiment, network),
        problem.costTable(experiment));
  }

  @Override
  public List<String> caveats() {
    return List.copyOf(caveats);
  }

  private List<TableRow> solvers(Problem solved) {
    return Arrays.stream(Solver.Method.values())
        .flatMap(method -> Stream.of(new Solver(method, 25), new Solver(method, 50)))
        .map(solver -> solved.solvedBy(solver, experiment))
        .toList();
  }

  private List<TableRow> miners(Problem mined) {
    List<TableRow> rows =
        new ArrayList<>(
            List.of(mined.sDotRow("masking", experiment.minedBy(ImageMiners.masking()))));
    exposure.ifPresent(
        miner -> rows.add(mined.sDotRow("outlier_exposure", experiment.minedBy(miner))));
    rows.add(mined.sDotRow("transforms", experiment.minedBy(ImageMiners.transforms())));
    rows.add(mined.sDotRow("pgd", experiment));
    rows.add(mined.sDotRow("pgd_l_infinity", experiment.withPgd(DigitsPresets.PAPER_PGD)));
    return rows;
  }

  /** Figure 4, and the folders for FID and LPIPS, where files of one name show one digit. */
  private synchronized void draw(String method, Problem.Outputs outputs) {
    TestSet testSet = problem.testSet();
    SvgGrid panels =
        new SvgGrid(
            "Style transfer, " + method + ": conditions, and what they generate", SHOWN, 64);
    double threshold = testSet.threshold(outputs.scores());
    List<float[]> conditions = testSet.conditions();
    for (int first : List.of(testSet.calibration().size(), conditions.size() - SHOWN)) {
      for (int i = first; i < first + SHOWN; i++) {
        panels.add("", Image.square(1, conditions.get(i)));
      }
      for (int i = first; i < first + SHOWN; i++) {
        panels.add(
            outputs.scores()[i] <= threshold ? "accepted" : "rejected",
            Image.square(3, outputs.predictions().get(i)));
      }
    }
    panels.save(folder.resolve("digits-" + method + ".svg"));

    List<Pair> pairs = data.testPairs(network.side(), exported);
    export("real", pairs.stream().map(Pair::target).toList());
    export(
        method,
        outputs
            .flow()
            .read(problem.sampler().prediction(), pairs.stream().map(Pair::condition).toList(), 0));
  }

  private void export(String name, List<float[]> images) {
    new ImageFolder(folder.resolve("images").resolve(name))
        .write(images.stream().map(values -> Image.square(3, values)).toList());
  }
}
