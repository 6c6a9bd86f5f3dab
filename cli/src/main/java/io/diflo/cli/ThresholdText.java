package io.diflo.cli;

import static java.util.stream.Collectors.joining;

import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Threshold;
import io.diflo.console.Text;
import io.diflo.model.folder.DataReview;
import io.diflo.model.folder.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A model's thresholds, in words. */
final class ThresholdText {
  private ThresholdText() {}

  /** Each statistic's limits, those under an earlier calibration, and the moment that set them. */
  static String table(Model model, Optional<Model> before) {
    List<Threshold> thresholds = model.thresholds().stop().thresholds();
    List<DataReview.Place> setBy = model.thresholds().review().setBy();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        row(
            "Statistic",
            before.map(old -> "Limit before"),
            before.isEmpty() ? "Limit" : "After",
            setBy.isEmpty() ? "" : "Set by"));
    for (int s = 0; s < thresholds.size(); s++) {
      int index = s;
      rows.add(
          row(
              statistic(model, s),
              before.map(old -> limits(old.thresholds().stop().thresholds().get(index))),
              limits(thresholds.get(s)),
              setBy.isEmpty() ? "" : OutlierText.where(setBy.get(s))));
    }
    return "Thresholds, the residuals' in standard deviations:\n"
        + Text.table(rows.get(0).size(), rows).indent(2).stripTrailing();
  }

  /** Such as {@code forecast, 0.06 s, each channel}. */
  static String statistic(Model model, int index) {
    Statistic statistic = model.thresholds().stop().thresholds().get(index).statistic();
    String span = Text.significant(statistic.ticks() / model.layout().windowSpec().rateHz()) + " s";
    if (statistic.score() == ScoreKind.S_DOT) {
      return "S_DOT, " + span;
    }
    return "%s, %s, %s"
        .formatted(
            statistic.score().name().toLowerCase(Locale.ROOT).replace('_', ' '),
            span,
            statistic.isOfEachChannel() ? "each channel" : "all channels");
  }

  private static String limits(Threshold threshold) {
    return Stream.of(Collections.min(threshold.limits()), Collections.max(threshold.limits()))
        .map(Text::significant)
        .distinct()
        .collect(joining(" to "));
  }

  private static List<String> row(
      String statistic, Optional<String> before, String limit, String setBy) {
    return Stream.of(Stream.of(statistic), before.stream(), Stream.of(limit, setBy))
        .flatMap(cells -> cells)
        .toList();
  }
}
