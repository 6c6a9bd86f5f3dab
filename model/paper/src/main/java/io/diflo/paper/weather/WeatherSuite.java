package io.diflo.paper.weather;

import io.diflo.paper.diffpath.DiffPath;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.Course;
import io.diflo.paper.experiment.Exam;
import io.diflo.paper.experiment.Knob;
import io.diflo.paper.experiment.Lab;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.Table;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.Miners;
import io.diflo.paper.image.PictureSet;
import io.diflo.paper.image.Sheet;
import io.diflo.paper.image.Similarity;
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
public final class WeatherSuite implements Suite {
  private static final int SHOWN = 6;

  private final Path folder;
  private final UNet network;
  private final Course course;
  private final Problem problem;
  private final List<Exam.Invalid> farOff = new ArrayList<>();
  private final List<String> caveats = new ArrayList<>();

  /**
   * Reads all data, so that bad input is refused before any training.
   *
   * @param pictureSets the far-off sets of Table 4 that are at hand
   */
  public WeatherSuite(
      Lab lab, Budget budget, Path folder, List<Path> era5, Map<PictureSet, Path> pictureSets) {
    this.folder = folder;
    network = budget.choose(WeatherCourses.QUICK_NETWORK, WeatherCourses.PAPER_NETWORK);
    course = budget.course(WeatherCourses.QUICK, WeatherCourses.PAPER);
    Era5 maps = Era5.read(era5, network.side());
    Forecasts forecasts = Forecasts.of(maps.kelvins());
    var exam =
        new Exam(
            forecasts.calibration().stream().map(Pair::condition).toList(),
            forecasts.test(),
            List.of(new Exam.Invalid("", forecasts.hotSpots())));
    Sampler sampler = budget.choose(WeatherCourses.QUICK_SAMPLER, WeatherCourses.PAPER_SAMPLER);
    problem = new Problem("weather", lab, forecasts.trainingPairs(), exam, sampler, Similarity::of);
    if (!maps.area().isGlobal()) {
      caveats.add(
          "Stand-in data, so no reproduction: these maps are of a region, and the paper's are global.");
    }
    addFarOff(pictureSets, forecasts.test().size());
  }

  @Override
  public List<Table> tables() {
    Problem far = problem.as("weather_far").against(farOff);
    Problem mined = problem.as("weather_miners");
    return List.of(
        new Table(
            "2",
            "Six-hour forecasts, and hot spots",
            3,
            List.of(
                problem.dot("diflo", course, this::draw),
                problem.dot("fm_dot", course.plain(), this::draw),
                problem.likelihood(course),
                problem.ensemble(course),
                persistence())),
        new Table(
            "4",
            "Far-off conditions",
            1,
            List.of(far.dot("diflo", course), far.dot("fm_dot", course.plain()))),
        new Table(
            "6",
            "Negative miners",
            1,
            List.of(
                mined.dot("masking", course.minedBy(Miners.masking())),
                mined.dot("transforms", course.minedBy(Miners.transforms())),
                mined.dot("pgd", course))),
        new Table("9", "Sensitivity", 1, sweeps(problem.as("weather_sweep"))),
        DiffPath.table(problem, course, network),
        problem.costTable(course));
  }

  @Override
  public List<String> caveats() {
    return List.copyOf(caveats);
  }

  /** The forecast that nothing changes, which any other has to beat. */
  private Row persistence() {
    List<Pair> test = problem.exam().valid();
    return new Row(
        problem.task(),
        "persistence",
        seed -> Similarity.of(test.stream().map(Pair::condition).toList(), test));
  }

  private List<Row> sweeps(Problem swept) {
    return Stream.of(
            swept.sweep(course, Knob.REPEL_WEIGHT, 0.1, 1.5, 5),
            swept.sweep(course, Knob.REPEL_MARGIN, 1, 10, 200),
            swept.sweep(course, Knob.CURVE_WEIGHT, 0.1, 1.5, 5),
            swept.sweep(course, Knob.CURVE_MARGIN, 0.3, 1.8),
            swept.sweep(course, Knob.PGD_RADIUS, 0.05, 0.8))
        .flatMap(rows -> rows)
        .toList();
  }

  private void addFarOff(Map<PictureSet, Path> pictureSets, int count) {
    var random = new SplittableRandom(0);
    int side = network.side();
    farOff.add(noise("_gaussian", count, () -> Image.grey(side, (x, y) -> random.nextGaussian())));
    farOff.add(noise("_uniform", count, () -> Image.grey(side, (x, y) -> random.nextDouble())));
    for (PictureSet set : PictureSet.values()) {
      Optional.ofNullable(pictureSets.get(set))
          .ifPresentOrElse(
              path -> farOff.add(set.asInvalid(path, side, count)),
              () -> caveats.add(set.absence()));
    }
  }

  /** Each map is stretched to fill [−1, 1], as Appendix D has it. */
  private static Exam.Invalid noise(String suffix, int count, Supplier<Image> source) {
    List<float[]> maps = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      float[] map = source.get().values();
      maps.add(Forecasts.scaled(map, Forecasts.rangeOf(Stream.of(map))));
    }
    return new Exam.Invalid(suffix, maps);
  }

  /** Figure 3. */
  private void draw(String method, Problem.Answers answers) {
    Exam exam = problem.exam();
    Sheet sheet = new Sheet("Six-hour forecasts, " + method + " (white is hot)", 5, 150);
    int valid = exam.valid().size();
    double threshold = exam.threshold(answers.scores());
    List<float[]> conditions = exam.conditions();
    for (int i = 0; i < SHOWN; i++) {
      int index = i * (valid - 1) / (SHOWN - 1);
      int plain = exam.calibration().size() + index;
      sheet.add("Now", Image.square(1, exam.valid().get(index).condition()));
      sheet.add("Six hours later", Image.square(1, exam.valid().get(index).target()));
      sheet.add(
          caption(answers.scores()[plain], threshold),
          Image.square(1, answers.predictions().get(plain)));
      sheet.add("Now, with a hot spot", Image.square(1, conditions.get(plain + valid)));
      sheet.add(
          caption(answers.scores()[plain + valid], threshold),
          Image.square(1, answers.predictions().get(plain + valid)));
    }
    sheet.save(folder.resolve("weather-" + method + ".svg"));
  }

  private static String caption(double score, double threshold) {
    return "Forecast: " + (score <= threshold ? "accepted" : "rejected");
  }
}
