package io.diflo.paper.digits;

import io.diflo.model.flow.Solver;
import io.diflo.paper.diffpath.DiffPath;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.Course;
import io.diflo.paper.experiment.Exam;
import io.diflo.paper.experiment.Lab;
import io.diflo.paper.experiment.Miner;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.Table;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageFolder;
import io.diflo.paper.image.Miners;
import io.diflo.paper.image.PictureSet;
import io.diflo.paper.image.Sheet;
import io.diflo.paper.image.UNet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Section 4.3: Tables 3 and 5, and the style transfer's columns of Tables 6 and 10. */
public final class DigitsSuite implements Suite {
  private static final int SHOWN = 12;

  /**
   * Where the data is.
   *
   * @param svhn empty for the stand-in
   * @param offManifold at least one set
   * @param outliers any folder of pictures, for outlier exposure
   */
  public record Sources(
      Path mnist,
      Optional<Path> svhn,
      Map<PictureSet, Path> offManifold,
      Optional<Path> outliers) {}

  private final Path folder;
  private final UNet network;
  private final Course course;
  private final Transfer transfer;
  private final Problem problem;
  private final int exported;
  private final Optional<Miner> exposure;
  private final List<String> caveats = new ArrayList<>();

  /** Reads all data, so that bad input is refused before any training. */
  public DigitsSuite(Lab lab, Budget budget, Path folder, Sources sources) {
    this.folder = folder;
    network = budget.choose(DigitsCourses.QUICK_NETWORK, DigitsCourses.PAPER_NETWORK);
    course = budget.course(DigitsCourses.QUICK, DigitsCourses.PAPER);
    transfer = Transfer.read(sources.mnist(), sources.svhn());
    int side = network.side();
    int tested = Math.min(transfer.test().all().size(), budget.choose(300, Integer.MAX_VALUE));
    exported = budget.choose(tested, 50_000);
    exposure =
        sources.outliers().map(path -> Miners.exposureTo(new ImageFolder(path).readGrey(side)));
    if (sources.svhn().isEmpty()) {
      caveats.add("Stand-in data, so no reproduction: drawn house numbers take the place of SVHN.");
    }
    caveats.add(
        "Not measured: FID and LPIPS, which need pretrained networks. Their tools can read images/.");
    if (exposure.isEmpty()) {
      caveats.add("Not measured: outlier exposure, whose folder was not given.");
    }
    List<Exam.Invalid> invalid = new ArrayList<>();
    for (PictureSet set : List.of(PictureSet.FASHION, PictureSet.KMNIST)) {
      Optional.ofNullable(sources.offManifold().get(set))
          .ifPresentOrElse(
              path -> invalid.add(set.asInvalid(path, side, tested)),
              () -> caveats.add(set.absence()));
    }
    var calibration =
        transfer.calibration().stream().limit(tested).map(one -> one.at(side)).toList();
    problem =
        new Problem(
            "digits",
            lab,
            transfer.pairs(side),
            new Exam(calibration, transfer.testPairs(side, tested), invalid),
            budget.choose(DigitsCourses.QUICK_SAMPLER, DigitsCourses.PAPER_SAMPLER),
            (predictions, truths) -> List.of());
  }

  @Override
  public List<Table> tables() {
    return List.of(
        new Table(
            "3",
            "Style transfer",
            1,
            List.of(
                problem.dot("diflo", course, this::draw),
                problem.dot("diflo_transforms", course.minedBy(Miners.transforms()), this::draw),
                problem.dot("fm_dot", course.plain(), this::draw),
                problem.likelihood(course))),
        new Table("5", "Solvers", 1, solvers(problem.as("digits_solvers"))),
        new Table("6", "Negative miners", 1, miners(problem.as("digits_miners"))),
        DiffPath.table(problem, course, network),
        problem.costTable(course));
  }

  @Override
  public List<String> caveats() {
    return List.copyOf(caveats);
  }

  private List<Row> solvers(Problem solved) {
    return Arrays.stream(Solver.Method.values())
        .flatMap(method -> Stream.of(new Solver(method, 25), new Solver(method, 50)))
        .map(solver -> solved.solvedBy(solver, course))
        .toList();
  }

  private List<Row> miners(Problem mined) {
    List<Row> rows =
        new ArrayList<>(List.of(mined.dot("masking", course.minedBy(Miners.masking()))));
    exposure.ifPresent(miner -> rows.add(mined.dot("outlier_exposure", course.minedBy(miner))));
    rows.add(mined.dot("transforms", course.minedBy(Miners.transforms())));
    rows.add(mined.dot("pgd", course));
    return rows;
  }

  /** Figure 4, and the folders for FID and LPIPS, where files of one name show one digit. */
  private synchronized void draw(String method, Problem.Answers answers) {
    Exam exam = problem.exam();
    Sheet sheet =
        new Sheet("Style transfer, " + method + ": conditions, and what they generate", SHOWN, 64);
    double threshold = exam.threshold(answers.scores());
    List<float[]> conditions = exam.conditions();
    for (int first : List.of(exam.calibration().size(), conditions.size() - SHOWN)) {
      for (int i = first; i < first + SHOWN; i++) {
        sheet.add("", Image.square(1, conditions.get(i)));
      }
      for (int i = first; i < first + SHOWN; i++) {
        sheet.add(
            answers.scores()[i] <= threshold ? "accepted" : "rejected",
            Image.square(3, answers.predictions().get(i)));
      }
    }
    sheet.save(folder.resolve("digits-" + method + ".svg"));

    List<Pair> pairs = transfer.testPairs(network.side(), exported);
    export("real", pairs.stream().map(Pair::target).toList());
    export(
        method,
        answers
            .flow()
            .read(problem.sampler().prediction(), pairs.stream().map(Pair::condition).toList(), 0));
  }

  private void export(String name, List<float[]> images) {
    new ImageFolder(folder.resolve("images").resolve(name))
        .write(images.stream().map(values -> Image.square(3, values)).toList());
  }
}
