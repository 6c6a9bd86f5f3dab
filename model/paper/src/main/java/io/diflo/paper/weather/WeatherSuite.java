package io.diflo.paper.weather;

import io.diflo.paper.diffpath.DiffPath;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.Hyperparameter;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PaperTable;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TestSet;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageMetrics;
import io.diflo.paper.image.ImageMiners;
import io.diflo.paper.image.ImageSet;
import io.diflo.paper.image.SvgGrid;
import io.diflo.paper.image.UNet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Section 4.2: Tables 2, 4 and 9, and the weather's columns of Tables 6 and 10. */
final class WeatherSuite implements Suite {
  private static final int SHOWN = 6;

  private final Path folder;
  private final UNet network;
  private final Experiment experiment;
  private final Problem problem;
  private final TestSet splitInTime;
  private final List<TestSet.Invalid> farOff = new ArrayList<>();
  private final List<String> caveats = new ArrayList<>();

  /**
   * Reads all data, so that bad input is refused before any training.
   *
   * @param imageSets the far-off sets of Table 4 that are available
   */
  WeatherSuite(
      CheckpointedTrainer trainer,
      Budget budget,
      Path folder,
      List<Path> era5,
      Map<ImageSet, Path> imageSets) {
    this.folder = folder;
    network = budget.choose(WeatherPresets.QUICK_NETWORK, WeatherPresets.PAPER_NETWORK);
    experiment = budget.experiment(WeatherPresets.QUICK, WeatherPresets.PAPER);
    Era5 maps = Era5.read(era5, network.side());
    ForecastData forecasts = ForecastData.of(maps.kelvins());
    TestSet testSet = forecasts.exchangeable().testSet();
    splitInTime = forecasts.testSet();
    Sampler sampler = budget.choose(WeatherPresets.QUICK_SAMPLER, WeatherPresets.PAPER_SAMPLER);
    problem =
        new Problem(
            "weather", trainer, forecasts.trainingPairs(), testSet, sampler, ImageMetrics::of);
    if (!maps.area().isGlobal()) {
      caveats.add(
          "Stand-in data, so no reproduction: these maps are of a region, and the paper's are global.");
    }
    addFarOff(imageSets, forecasts.test().size());
  }

  @Override
  public List<PaperTable> tables() {
    Problem far = problem.as("weather_far").against(farOff);
    Problem mined = problem.as("weather_miners");
    return List.of(
        new PaperTable(
            "2",
            "Six-hour forecasts, and hot spots",
            3,
            List.of(
                problem.sDotRow("diflo", experiment, this::draw),
                problem.testedOn(splitInTime).sDotRow("diflo_split_in_time", experiment),
                problem.sDotRow("fm_dot", experiment.plain(), this::draw),
                problem.likelihood(experiment),
                problem.ensemble(experiment),
                persistence())),
        new PaperTable(
            "4",
            "Far-off conditions",
            1,
            List.of(far.sDotRow("diflo", experiment), far.sDotRow("fm_dot", experiment.plain()))),
        new PaperTable(
            "6",
            "Negative miners",
            1,
            List.of(
                mined.sDotRow("masking", experiment.minedBy(ImageMiners.masking())),
                mined.sDotRow("transforms", experiment.minedBy(ImageMiners.transforms())),
                mined.sDotRow("pgd", experiment))),
        new PaperTable("9", "Sensitivity", 1, sweeps(problem.as("weather_sweep"))),
        DiffPath.table(problem, experiment, network),
        problem.costTable(experiment));
  }

  @Override
  public List<String> caveats() {
    return List.copyOf(caveats);
  }

  /** The persistence baseline: it forecasts no change. */
  private TableRow persistence() {
    List<Pair> test = problem.testSet().valid();
    return new TableRow(
        problem.task(),
        "persistence",
        seed -> ImageMetrics.of(test.stream().map(Pair::condition).toList(), test));
  }

  private List<TableRow> sweeps(Problem swept) {
    return Stream.of(
            swept.sweep(experiment, Hyperparameter.REPEL_WEIGHT, 0.1, 1.5, 5),
            swept.sweep(experiment, Hyperparameter.REPEL_MARGIN, 1, 10, 200),
            swept.sweep(experiment, Hyperparameter.CURVE_WEIGHT, 0.1, 1.5, 5),
            swept.sweep(experiment, Hyperparameter.CURVE_MARGIN, 0.3, 1.8),
            swept.sweep(experiment, Hyperparameter.PGD_RADIUS, 0.05, 0.8))
        .flatMap(rows -> rows)
        .toList();
  }

  private void addFarOff(Map<ImageSet, Path> imageSets, int count) {
    var random = new SplittableRandom(0);
    int side = network.side();
    farOff.add(noise("_gaussian", count, () -> Image.grey(side, (x, y) -> random.nextGaussian())));
    farOff.add(noise("_uniform", count, () -> Image.grey(side, (x, y) -> random.nextDouble())));
    for (ImageSet set : ImageSet.values()) {
      Optional.ofNullable(imageSets.get(set))
          .ifPresentOrElse(
              path -> farOff.add(set.asInvalid(path, side, count)),
              () -> caveats.add(set.missingCaveat()));
    }
  }

  /** Each map is stretched to fill [−1, 1], as Appendix D has it. */
  private static TestSet.Invalid noise(String suffix, int count, Supplier<Image> source) {
    List<float[]> maps = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      float[] map = source.get().values();
      maps.add(ForecastData.scaled(map, ForecastData.rangeOf(Stream.of(map))));
    }
    return new TestSet.Invalid(suffix, maps);
  }

  /** Figure 3. */
  private void draw(String method, Problem.Outputs outputs) {
    TestSet testSet = problem.testSet();
    SvgGrid panels = new SvgGrid("Six-hour forecasts, " + method + " (white is hot)", 5, 150);
    int valid = testSet.valid().size();
    double threshold = testSet.threshold(outputs.scores());
    List<float[]> conditions = testSet.conditions();
    for (int i = 0; i < SHOWN; i++) {
      int index = i * (valid - 1) / (SHOWN - 1);
      int plain = testSet.calibration().size() + index;
      panels.add("Now", Image.square(1, testSet.valid().get(index).condition()));
      panels.add("Six hours later", Image.square(1, testSet.valid().get(index).target()));
      panels.add(
          caption(outputs.scores()[plain], threshold),
          Image.square(1, outputs.predictions().get(plain)));
      panels.add("Now, with a hot spot", Image.square(1, conditions.get(plain + valid)));
      panels.add(
          caption(outputs.scores()[plain + valid], threshold),
          Image.square(1, outputs.predictions().get(plain + valid)));
    }
    panels.save(folder.resolve("weather-" + method + ".svg"));
  }

  private static String caption(double score, double threshold) {
    return "Forecast: " + (score <= threshold ? "accepted" : "rejected");
  }
}
