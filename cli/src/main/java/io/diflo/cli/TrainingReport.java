package io.diflo.cli;

import static java.util.stream.Collectors.toSet;

import io.diflo.cli.report.Highlight;
import io.diflo.cli.report.Page;
import io.diflo.console.Text;
import io.diflo.model.device.Device;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.DataReview;
import io.diflo.model.folder.DataReview.Finding;
import io.diflo.model.folder.DataReview.Place;
import io.diflo.model.folder.DataReview.Treatment;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.pipeline.CheckedModel;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The page that {@code train} and {@code calibrate} leave beside a model, and its option. */
final class TrainingReport {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingReport.class);

  @Option(
      names = "--report",
      paramLabel = "F.html",
      description = "Where the report goes. Default: MODEL.html, beside the folder.")
  private Optional<Path> given;

  /**
   * Where the report of the model in {@code folder} goes.
   *
   * @throws BadInputException if that is inside the folder
   */
  Path pathFor(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    Path page = given.orElse(Path.of(absolute + ".html"));
    if (page.toAbsolutePath().normalize().startsWith(absolute)) {
      throw new BadInputException("the report cannot go inside the model's folder " + folder);
    }
    return page;
  }

  /** Replays those of {@code recordings} that the model was calibrated on, and says where to. */
  static Optional<String> write(
      Path path, CheckedModel checked, List<Recording> recordings, Device device) {
    Model model = checked.model();
    DataReview review = model.thresholds().review();
    Set<String> used =
        Stream.concat(
                model.thresholds().calibratedOn().stream().map(Excerpt::recording),
                review.outliers().stream().map(found -> found.place().recording()))
            .collect(toSet());
    try (SolvePool field = Replay.load(model, device)) {
      ReportFile.write(
          path,
          model,
          field,
          recordings.stream()
              .filter(r -> used.contains(r.name()) || used.contains(r.nameWithoutRange()))
              .distinct()
              .toList(),
          page -> annotate(page, checked));
      return Optional.of("Its report is " + Text.printable(path.toString()));
    } catch (BadInputException e) {
      LOG.warn("The model is saved, but has no report: {}", Text.printable("" + e.getMessage()));
      return Optional.empty();
    }
  }

  /** Replaces a report that no longer describes its model by a line that says so. */
  static void withdraw(Path path) {
    if (!Files.exists(path)) {
      return;
    }
    try (OutputFile file = new OutputFile(path, Page.OPENING)) {
      file.writer()
          .write(
              Page.OPENING
                  + "<p>The calibration was rolled back. Use <code>diflo info</code>, or <code>diflo replay --report</code>.</p>\n");
      file.commit();
    } catch (IOException | BadInputException e) {
      LOG.warn("The report at {} is out of date: {}", path, e.getMessage());
    }
  }

  private static void annotate(Page page, CheckedModel checked) {
    Model model = checked.model();
    DataReview review = model.thresholds().review();
    page.headline(headline(checked));
    page.highlight(
        "The moments that set the thresholds",
        IntStream.range(0, review.setBy().size())
            .mapToObj(s -> highlight(review.setBy().get(s), ThresholdText.statistic(model, s)))
            .toList());
    page.highlight(
        "Outliers, which stand far out from the other runs",
        review.outliers().stream()
            .map(found -> highlight(found.place(), OutlierText.fate(found)))
            .toList());
  }

  private static String headline(CheckedModel checked) {
    List<Sensitivity> biases = checked.biases().biases();
    double[] shares = biases.stream().mapToDouble(Sensitivity::shareOfRange).sorted().toArray();
    List<String> parts = new ArrayList<>();
    parts.add(
        shares.length > 0 && Double.isFinite(shares[shares.length / 2])
            ? "Catches a bias of %s%% of the range on the median channel"
                .formatted(Text.significant(100 * shares[shares.length / 2]))
            : "Not seen to catch a bias on most channels");
    int blind = checked.biases().blindChannels().size();
    if (blind > 0) {
      parts.add("blind on %d of %d".formatted(blind, biases.size()));
    }
    List<Finding> outliers = checked.model().thresholds().review().outliers();
    long leftOut =
        outliers.stream().filter(found -> found.treatment() != Treatment.DECLARED_NORMAL).count();
    if (leftOut > 0) {
      parts.add(leftOut + (leftOut == 1 ? " outlier" : " outliers") + " left out");
    }
    return String.join("; ", parts);
  }

  private static Highlight highlight(Place place, String text) {
    return new Highlight(
        place.recording(), place.fromSeconds(), place.toSeconds(), place.channel(), text);
  }
}
