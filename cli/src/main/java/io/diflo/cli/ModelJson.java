package io.diflo.cli;

import io.diflo.calibration.Calibration;
import io.diflo.model.folder.DataReview;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Channel;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code info MODEL --json} prints. */
record ModelJson(
    String model,
    double rateHz,
    List<String> channels,
    List<Excerpt> trainedOn,
    List<Excerpt> calibratedOn,
    double promisedFalseStopsPerHour,
    List<Limit> thresholds,
    List<Outlier> outliers) {

  record Place(String recording, double fromSeconds, double toSeconds, @Nullable String channel) {
    static Place of(DataReview.Place place) {
      return new Place(
          place.recording(), place.fromSeconds(), place.toSeconds(), place.channel().orElse(null));
    }
  }

  record Limit(String statistic, List<Double> limits, double margin, @Nullable Place setBy) {}

  record Outlier(Place place, double ratio, String treatment, double risk) {}

  static ModelJson of(Model model) {
    Calibration stop = model.thresholds().stop();
    DataReview review = model.thresholds().review();
    return new ModelJson(
        model.id(),
        model.layout().windowSpec().rateHz(),
        model.layout().inputs().channels().stream().map(Channel::name).toList(),
        model.field().provenance().trainedOn(),
        model.thresholds().calibratedOn(),
        stop.bound().falseStopsPerHour(),
        IntStream.range(0, stop.thresholds().size())
            .mapToObj(
                s ->
                    new Limit(
                        ThresholdText.statistic(model, s),
                        stop.thresholds().get(s).limits(),
                        stop.thresholds().get(s).margin(),
                        review.setBy().isEmpty() ? null : Place.of(review.setBy().get(s))))
            .toList(),
        review.outliers().stream()
            .map(
                o ->
                    new Outlier(
                        Place.of(o.place()),
                        o.ratio(),
                        o.treatment().name().toLowerCase(Locale.ROOT),
                        o.risk()))
            .toList());
  }
}
