package io.diflo.cli;

import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;

/** The rows of {@code replay --scores}: one for each window. */
record ScoreRows(ReplayCsv.Part out) implements Consumer<Assessment> {
  static final List<String> COLUMNS =
      List.of("s_dot", "p_value", "risk", "stop", "reason", "stamp");

  @Override
  public void accept(Assessment assessment) {
    if (assessment.reading().isEmpty()) {
      return;
    }
    ScoredWindow reading = assessment.reading().get();
    out.add(
        assessment.at(),
        (float) reading.score(),
        (float) reading.pValue(),
        reading.risk().isPresent() ? Float.toString((float) reading.risk().getAsDouble()) : "",
        assessment.stop().isPresent() ? 1 : 0,
        assessment.stop().map(stop -> stop.reason().toString()).orElse(""),
        BigDecimal.valueOf(assessment.at().stampNanos(), 9).toPlainString());
  }
}
