package io.diflo.model.folder;

import io.diflo.model.folder.DataReview.Finding;
import io.diflo.model.folder.DataReview.Place;
import io.diflo.model.folder.DataReview.Treatment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@link DataReview} as {@code calibration.json} has had it since format 2. */
record StoredReview(List<StoredPlace> setBy, List<StoredOutlier> outliers) {
  private static final Spellings<Treatment> TREATMENTS =
      new Spellings<>(
          Map.of(
              Treatment.LEFT_OUT,
              "left_out",
              Treatment.TRAINED_ON,
              "trained_on",
              Treatment.DECLARED_NORMAL,
              "declared_normal"));

  record StoredPlace(
      String recording, double fromSeconds, double toSeconds, Optional<String> channel) {
    static StoredPlace of(Place place) {
      return new StoredPlace(
          place.recording(), place.fromSeconds(), place.toSeconds(), place.channel());
    }

    Place restore() {
      return new Place(recording, fromSeconds, toSeconds, channel);
    }
  }

  record StoredOutlier(StoredPlace place, double ratio, String treatment, double risk) {
    static StoredOutlier of(Finding found) {
      return new StoredOutlier(
          StoredPlace.of(found.place()),
          found.ratio(),
          TREATMENTS.of(found.treatment()),
          found.risk());
    }

    Finding restore() {
      return new Finding(place.restore(), ratio, TREATMENTS.restore(treatment), risk);
    }
  }

  static StoredReview of(DataReview review) {
    return new StoredReview(
        review.setBy().stream().map(StoredPlace::of).toList(),
        review.outliers().stream().map(StoredOutlier::of).toList());
  }

  DataReview restore() {
    return new DataReview(
        setBy.stream().map(StoredPlace::restore).toList(),
        outliers.stream().map(StoredOutlier::restore).toList());
  }
}
