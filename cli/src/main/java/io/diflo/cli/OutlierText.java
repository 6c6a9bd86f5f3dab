package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.model.folder.DataReview.Finding;
import io.diflo.model.folder.DataReview.Place;
import io.diflo.model.folder.DataReview.Treatment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The outliers of a model's normal runs, in words. */
final class OutlierText {
  private OutlierText() {}

  /** One line for each, and what to do about them. */
  static List<String> lines(List<Finding> outliers) {
    if (outliers.isEmpty()) {
      return List.of();
    }
    List<String> lines =
        new ArrayList<>(List.of("  Outliers, which stand far out from the other runs:"));
    outliers.forEach(found -> lines.add("    " + where(found.place()) + ": " + fate(found)));
    outliers.stream()
        .filter(found -> found.treatment() == Treatment.LEFT_OUT)
        .max(Comparator.comparingDouble(Finding::risk))
        .filter(found -> found.risk() > 1)
        .ifPresent(
            found ->
                lines.add(
                    "  If one is normal work, train with it declared so, as in --normal "
                        + range(found.place())));
    if (outliers.stream().anyMatch(OutlierText::isLearnedUnasked)) {
      lines.add("  If one that was learned is a fault, train again without those seconds");
    }
    return lines;
  }

  static String where(Place place) {
    String seconds =
        place.toSeconds() > place.fromSeconds()
            ? "%.2f to %.2f s".formatted(place.fromSeconds(), place.toSeconds())
            : "%.2f s".formatted(place.fromSeconds());
    return place.recording() + " at " + seconds + place.channel().map(", "::concat).orElse("");
  }

  static String fate(Finding found) {
    String treatment =
        switch (found.treatment()) {
          case LEFT_OUT -> "left out";
          case TRAINED_ON -> "learned, but left out of the thresholds";
          case DECLARED_NORMAL -> "declared normal, and learned";
        };
    return "%s times their peak; %s. This model would %s there (risk %s)"
        .formatted(
            Text.significant(found.ratio()),
            treatment,
            found.risk() > 1 ? "stop" : "not stop",
            Text.significant(found.risk()));
  }

  private static boolean isLearnedUnasked(Finding found) {
    return found.treatment() == Treatment.TRAINED_ON && found.risk() <= 1;
  }

  /** Widened to whole seconds, since the event began before the statistics stood out. */
  private static String range(Place place) {
    return "%s@%.0f:%.0f"
        .formatted(
            place.recording(),
            Math.max(0, Math.floor(place.fromSeconds()) - 1),
            Math.ceil(place.toSeconds()) + 1);
  }
}
