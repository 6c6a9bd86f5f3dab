package io.diflo.cli;

import io.diflo.model.distribution.Distribution;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The rows of {@code replay --predictions}: one for each window, point and channel. A window waits
 * until its horizon has passed, so that its rows can say what then happened.
 */
final class PredictionRows implements Consumer<Assessment> {
  static final List<String> COLUMNS =
      List.of("channel", "ahead_s", "predicted", "low", "high", "actual");

  private final ReplayCsv.Part out;
  private final WindowSpec windowSpec;
  private final int[] predicted;
  private final List<String> names;
  private final Deque<Assessment> waiting = new ArrayDeque<>();
  private final Map<Long, double[]> observedByStamp = new HashMap<>();

  PredictionRows(ReplayCsv.Part out, FeatureLayout layout) {
    this.out = out;
    windowSpec = layout.windowSpec();
    predicted = layout.predictedIndices();
    // A spreadsheet takes a leading ' for text.
    names =
        layout.predictedChannels().stream().map(c -> ReplayCsv.notAFormula(c.name(), "'")).toList();
  }

  @Override
  public void accept(Assessment assessment) {
    if (assessment.reading().isEmpty()) {
      return;
    }
    long stampNanos = assessment.at().stampNanos();
    if (!waiting.isEmpty() && stampNanos <= waiting.getLast().at().stampNanos()) {
      // The clock has gone back, and the same stamps now mean other moments.
      finish();
    }
    waiting.addLast(assessment);
    observedByStamp.put(stampNanos, assessment.reading().get().observed());
    long horizonNanos = windowSpec.horizonTicks() * windowSpec.periodNanos();
    while (waiting.getFirst().at().stampNanos() + horizonNanos <= stampNanos) {
      write(waiting.removeFirst());
    }
  }

  /** Writes the windows whose horizon reaches past the end of the data. */
  void finish() {
    while (!waiting.isEmpty()) {
      write(waiting.removeFirst());
    }
  }

  private void write(Assessment window) {
    ScoredWindow reading = window.reading().orElseThrow();
    Optional<Distribution> bands = reading.distribution().get();
    int target = 0;
    for (int lead : windowSpec.leadTicks()) {
      long aheadNanos = lead * windowSpec.periodNanos();
      var actual = Optional.ofNullable(observedByStamp.get(window.at().stampNanos() + aheadNanos));
      for (int c = 0; c < predicted.length; c++) {
        out.add(
            window.at(),
            names.get(c),
            Nanos.toSeconds(aheadNanos),
            (float) reading.horizon()[target],
            cell(bands.map(Distribution::low), target),
            cell(bands.map(Distribution::high), target),
            cell(actual, predicted[c]));
        target++;
      }
    }
    observedByStamp.remove(window.at().stampNanos());
  }

  private static String cell(Optional<double[]> values, int index) {
    return values.map(all -> Float.toString((float) all[index])).orElse("");
  }
}
