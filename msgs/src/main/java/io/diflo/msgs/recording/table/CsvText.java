package io.diflo.msgs.recording.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Signature;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Turns a table's bytes into text, and its text into cells. */
final class CsvText {
  /** Flight controllers and PlotJuggler export a few thousand. */
  private static final int MAX_COLUMNS = 20_000;

  private static final int MAX_CELL_CHARACTERS = 1 << 16;

  /** With the blank lines and comments before it. */
  static final int MAX_ROW_CHARACTERS = 1 << 21;

  /** A line that may be a header, split by the separator that it seems to use. */
  record Heading(String separator, List<String> names) {}

  private CsvText() {}

  static BufferedReader open(Path file) throws IOException {
    InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
    try {
      bytes.mark(2);
      boolean gzipped = Signature.GZIP.isStartOf(bytes.readNBytes(2));
      bytes.reset();
      return new BufferedReader(
          new InputStreamReader(gzipped ? new GZIPInputStream(bytes) : bytes, UTF_8));
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** The separator is sought in this line alone: titles and decimal commas would mislead. */
  static Heading heading(String line) {
    CsvParserSettings settings = settings();
    settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
    CsvParser parser = new CsvParser(settings);
    List<String[]> rows = parser.parseAll(new StringReader(line + "\n"));
    return rows.isEmpty()
        ? new Heading(",", List.of())
        : new Heading(parser.getDetectedFormat().getDelimiterString(), List.of(rows.get(0)));
  }

  static CsvParser parser(String separator) {
    CsvParserSettings settings = settings();
    settings.getFormat().setDelimiter(separator);
    return new CsvParser(settings);
  }

  private static CsvParserSettings settings() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setMaxColumns(MAX_COLUMNS);
    settings.setMaxCharsPerColumn(MAX_CELL_CHARACTERS);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.trimQuotedValues(true);
    settings.setSkipEmptyLines(false); // They count towards line numbers.
    settings.setCommentProcessingEnabled(false); // NumPy and EuRoC start the header with '#'.
    settings.getFormat().setLineSeparator("\n");
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(1 << 16);
    return settings;
  }

  static BadInputException unreadable(Path file, long line, TextParsingException e) {
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException io) {
        return DataFile.unreadable(file, io);
      }
    }
    return fault(
        file,
        line,
        "more than %s columns, or %s characters in a cell; is a quote left open?"
            .formatted(MAX_COLUMNS, MAX_CELL_CHARACTERS));
  }

  static BadInputException fault(Path file, long line, String reason) {
    return new BadInputException(file + ":" + line + ": " + reason.replaceAll("\\p{Cntrl}", " "));
  }
}
