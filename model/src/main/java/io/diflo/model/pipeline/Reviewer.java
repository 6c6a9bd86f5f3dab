package io.diflo.model.pipeline;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Outlier;
import io.diflo.calibration.Peak;
import io.diflo.calibration.Risk;
import io.diflo.calibration.RiskMeter;
import io.diflo.calibration.Statistic;
import io.diflo.model.folder.DataReview.Finding;
import io.diflo.model.folder.DataReview.Place;
import io.diflo.model.folder.DataReview.Treatment;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Puts what a calibration found in the user's terms, and tries the finished model on it. */
final class Reviewer {
  /** An outlier, and what was done with it. */
  record Treated(RunOutlier found, Treatment treatment) {}

  private final FeatureLayout layout;
  private final Calibration calibration;
  private final List<ScoredSeries> runs;

  /** {@code runs} are whole, and scored by the deployed field. */
  Reviewer(FeatureLayout layout, Calibration calibration, List<ScoredSeries> runs) {
    this.layout = layout;
    this.calibration = calibration;
    this.runs = runs;
  }

  /** Where the peaks lie that set the thresholds, one for each. */
  List<Place> places(List<Peak> setBy) {
    List<Place> places = new ArrayList<>();
    for (Peak peak : setBy) {
      Statistic statistic = calibration.thresholds().get(places.size()).statistic();
      Optional<String> channel =
          statistic.isOfEachChannel() ? Optional.of(name(peak.channel())) : Optional.empty();
      places.add(new Place(peak.recording(), peak.seconds(), peak.seconds(), channel));
    }
    return places;
  }

  /** Each of {@code outliers}, with the highest risk that the finished model gives it. */
  List<Finding> findings(List<Treated> outliers) {
    double[] risks = new double[outliers.size()];
    for (ScoredSeries run : runs) {
      Map<Integer, Excerpt> own = new HashMap<>();
      for (int i = 0; i < risks.length; i++) {
        if (outliers.get(i).found.recording().equals(run.run().recording())) {
          own.put(i, outliers.get(i).found.extent());
        }
      }
      if (!own.isEmpty()) {
        noteRisks(run, own, risks);
      }
    }
    return IntStream.range(0, risks.length)
        .mapToObj(i -> finding(outliers.get(i).found, outliers.get(i).treatment, risks[i]))
        .toList();
  }

  private Finding finding(RunOutlier found, Treatment treatment, double risk) {
    Outlier outlier = found.outlier();
    var place =
        new Place(
            found.recording().nameWithoutRange(),
            outlier.fromSeconds(),
            outlier.toSeconds(),
            outlier.channel().stream().mapToObj(this::name).findAny());
    return new Finding(place, outlier.ratio(), treatment, risk);
  }

  /** Raises each of {@code risks} to the highest in the extent that has its index. */
  private void noteRisks(ScoredSeries run, Map<Integer, Excerpt> extents, double[] risks) {
    var meter = new RiskMeter(calibration);
    run.forEach(
        (scores, seconds) -> {
          double risk = meter.add(scores).map(Risk::value).orElse(0.0);
          extents.forEach(
              (index, extent) -> {
                if (seconds >= extent.fromSeconds() && seconds < extent.toSeconds()) {
                  risks[index] = Math.max(risks[index], risk);
                }
              });
        });
  }

  private String name(int channel) {
    return layout.inputs().channels().get(channel).name();
  }
}
