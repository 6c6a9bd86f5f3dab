package io.diflo.node.evaluation;

import io.diflo.model.evaluation.InjectedFault;
import io.diflo.model.evaluation.Sensitivity;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Says in which ways one model is worse than another on the same recordings. The tolerances are
 * wider than what another seed changes.
 */
public final class Regressions {
  private static final double MOST_GROWTH_OVERALL = 1.3;
  private static final double MOST_GROWTH_ON_A_CHANNEL = 2.5;
  private static final double MOST_GROWTH_OF_PREDICTION_ERROR = 1.25;

  /** A fault that only one model catches counts as this many times larger for the other. */
  private static final double GROWTH_OF_A_LOST_FAULT = 8;

  private Regressions() {}

  /** In words; none if {@code candidate} is as good as {@code old}. */
  public static List<String> of(Evaluation candidate, Evaluation old) {
    List<String> regressions = new ArrayList<>(ofSensitivity(candidate, old));
    if (candidate.falseStops().lowPerHour() > old.falseStops().perHour()) {
      regressions.add(
          "it gives %d false stops, and the old one %d"
              .formatted(candidate.falseStops().events(), old.falseStops().events()));
    }
    double growth = candidate.predictionErrors().model() / old.predictionErrors().model();
    if (growth > MOST_GROWTH_OF_PREDICTION_ERROR) {
      regressions.add(times("its prediction error is %.1f times as large", growth));
    }
    return regressions;
  }

  private static List<String> ofSensitivity(Evaluation candidate, Evaluation old) {
    if (candidate.sensitivity().isEmpty()) {
      return List.of("it stops so often on these runs that its sensitivity cannot be measured");
    }
    List<String> regressions = new ArrayList<>();
    Map<String, List<Sensitivity>> rows = candidate.byChannel();
    var overall = new DoubleSummaryStatistics();
    old.byChannel()
        .forEach(
            (channel, before) -> {
              List<Sensitivity> after = rows.get(channel);
              if (after == null) {
                regressions.add("it does not watch " + channel);
                return;
              }
              double logGrowth = meanLogGrowth(before, after);
              overall.accept(logGrowth);
              if (Math.exp(logGrowth) > MOST_GROWTH_ON_A_CHANNEL) {
                regressions.add(
                    times("a fault must be %.1f times as large on ", Math.exp(logGrowth))
                        + channel);
              }
            });
    double growth = Math.exp(overall.getAverage());
    if (growth > MOST_GROWTH_OVERALL) {
      regressions.add(0, times("over all channels, a fault must be %.1f times as large", growth));
    }
    return regressions;
  }

  private static double meanLogGrowth(List<Sensitivity> before, List<Sensitivity> after) {
    return IntStream.range(0, before.size())
        .mapToDouble(fault -> Math.log(growth(before.get(fault), after.get(fault))))
        .average()
        .orElseThrow();
  }

  private static double growth(Sensitivity before, Sensitivity after) {
    if (before.caught().isPresent() != after.caught().isPresent()) {
      return before.caught().isPresent() ? GROWTH_OF_A_LOST_FAULT : 1 / GROWTH_OF_A_LOST_FAULT;
    }
    // A freeze has the size that the robot's motion happens to give it.
    return before.caught().isEmpty() || before.fault() == InjectedFault.FREEZE
        ? 1
        : after.caught().orElseThrow().size() / before.caught().get().size();
  }

  private static String times(String format, double factor) {
    return String.format(Locale.ROOT, format, factor);
  }
}
