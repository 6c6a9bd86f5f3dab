package io.diflo.model.pipeline;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Outlier;
import io.diflo.calibration.Peak;
import io.diflo.calibration.RiskMeter;
import io.diflo.calibration.Statistic;
import io.diflo.model.folder.DataReview.Finding;
import io.diflo.model.folder.DataReview.Place;
import io.diflo.model.folder.DataReview.Treatment;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Puts what a calibration found in the user's terms, and tries the finished model on it. */
final class Reviewer {
  private final FeatureLayout layout;
  private final Calibration calibration;
  private final List<ScoredSeries> runs;
  private final Map<Recording, NavigableMap<Double, Double>> risksBySeconds = new HashMap<>();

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

  Finding finding(RunOutlier found, Treatment treatment) {
    Outlier outlier = found.outlier();
    var place =
        new Place(
            found.recording().nameWithoutRange(),
            outlier.fromSeconds(),
            outlier.toSeconds(),
            outlier.channel().stream().mapToObj(this::name).findAny());
    double risk =
        risksBySeconds
            .computeIfAbsent(found.recording(), this::risksIn)
            .subMap(found.extent().fromSeconds(), found.extent().toSeconds())
            .values()
            .stream()
            .reduce(0.0, Math::max);
    return new Finding(place, outlier.ratio(), treatment, risk);
  }

  private NavigableMap<Double, Double> risksIn(Recording recording) {
    NavigableMap<Double, Double> risks = new TreeMap<>();
    var meter = new RiskMeter(calibration);
    runs.stream()
        .filter(run -> run.run().recording().equals(recording))
        .forEach(
            run ->
                run.forEach(
                    (scores, seconds) ->
                        meter
                            .add(scores)
                            .ifPresent(r -> risks.merge(seconds, r.value(), Math::max))));
    return risks;
  }

  private String name(int channel) {
    return layout.inputs().channels().get(channel).name();
  }
}
