package io.diflo.cli;

import com.univocity.parsers.common.TextWritingException;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/** The file of {@code replay --scores}: one row for each window. */
final class ScoresCsv implements AutoCloseable {
  private static final List<String> HEADER =
      List.of("recording", "time", "s_dot", "p_value", "risk", "stop", "reason", "stamp");

  private final Path path;
  private final OutputFile file;
  private final CsvWriter csv;

  ScoresCsv(Path path) {
    this.path = path;
    file = new OutputFile(path, String.join(",", HEADER));
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.setQuoteEscapingEnabled(true);
    settings.trimValues(false);
    csv = new CsvWriter(file.writer(), settings);
    csv.writeHeaders(HEADER);
  }

  void add(Recording recording, Assessment assessment) {
    if (assessment.reading().isEmpty()) {
      return;
    }
    ScoredWindow reading = assessment.reading().get();
    write(
        // A spreadsheet takes a leading = + - or @ for a formula. ./ names the same path.
        recording.name().replaceFirst("^(?=[=+@\\s-])", "./"),
        Nanos.toSeconds(assessment.at().receivedNanos() - recording.startNanos()),
        (float) reading.score(),
        (float) reading.pValue(),
        reading.risk().isPresent() ? Float.toString((float) reading.risk().getAsDouble()) : "",
        assessment.stop().isPresent() ? 1 : 0,
        assessment.stop().map(stop -> stop.reason().toString()).orElse(""),
        BigDecimal.valueOf(assessment.at().stampNanos(), 9).toPlainString());
  }

  void commit() {
    file.commit();
  }

  @Override
  public void close() {
    file.close();
  }

  private void write(Object... row) {
    try {
      csv.writeRow(row);
    } catch (TextWritingException e) {
      throw new BadInputException("cannot write " + path + ": is the disk full?", e);
    }
  }
}
