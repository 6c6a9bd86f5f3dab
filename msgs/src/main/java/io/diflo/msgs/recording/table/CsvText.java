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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** Turns a table's bytes into text, and its text into cells. */
final class CsvText {
  /** Flight controllers and PlotJuggler export a few thousand. */
  private static final int MAX_COLUMNS = 20_000;

  private static final int MAX_CELL_CHARACTERS = 1 << 16;

  /** With the blank lines and comments before it. */
  static final int MAX_ROW_CHARACTERS = 1 << 21;

  /** Stands for any run of spaces. */
  static final String SPACES = " ";

  /** In the order in which a row of numbers is tried: its commas may be decimal marks. */
  private static final List<String> SEPARATORS = List.of("\t", ";", "|", ",");

  private static final int ENCODING_SAMPLE_BYTES = 1 << 16;

  /** Not just any '#': a spreadsheet's errors, such as #N/A, start with one. */
  private static final Pattern COMMENT_MARK =
      Pattern.compile("^\\s*+(?:#++(?![A-Z/0]+[!?]|N/A|\\d)|%++|//)\\s*+");

  /** Between names, but not before a unit, as in {@code time (s)}. */
  private static final Pattern NAME_GAP = Pattern.compile("\\s++(?![(\\[])");

  /**
   * PlotJuggler names a matrix's cells {@code covariance[0,1]} or {@code [0;1]}, without quotes.
   */
  private static final Pattern MATRIX_CELL = Pattern.compile("(\\[\\d++)[,;](\\d++])");

  private static final String STAND_IN = "\ue000";

  /** A line that may be a header, split by the separator that it seems to use. */
  record Heading(String separator, List<String> names) {}

  private CsvText() {}

  static BufferedReader open(Path file) throws IOException {
    return open(file, LineStart.FIRST);
  }

  static BufferedReader open(Path file, LineStart start) throws IOException {
    Charset charset = charsetOf(file);
    InputStream bytes = bytesOf(file);
    try {
      bytes.skipNBytes(start.offsetBytes());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
    return new BufferedReader(new InputStreamReader(bytes, charset));
  }

  static Charset charsetOf(Path file) throws IOException {
    String detected;
    try (InputStream bytes = bytesOf(file)) {
      detected =
          UniversalDetector.detectCharset(
              new ByteArrayInputStream(bytes.readNBytes(ENCODING_SAMPLE_BYTES)));
    }
    return detected == null || detected.equals("US-ASCII") ? UTF_8 : Charset.forName(detected);
  }

  static InputStream bytesOf(Path file) throws IOException {
    InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
    try {
      bytes.mark(2);
      boolean gzipped = Signature.GZIP.isStartOf(bytes.readNBytes(2));
      bytes.reset();
      return gzipped ? new GZIPInputStream(bytes) : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** The separator is sought in this line alone: titles and decimal commas would mislead. */
  static Heading heading(String line) {
    String text = MATRIX_CELL.matcher(line).replaceAll("$1" + STAND_IN + "$2");
    Heading heading = SEPARATORS.stream().anyMatch(text::contains) ? delimited(text) : spaced(text);
    return new Heading(
        heading.separator,
        heading.names.stream().map(name -> name.replace(STAND_IN, ";")).toList());
  }

  private static Heading delimited(String line) {
    CsvParserSettings settings = settings();
    settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
    CsvParser parser = new CsvParser(settings);
    List<String[]> rows = parser.parseAll(new StringReader(line + "\n"));
    return rows.isEmpty()
        ? new Heading(",", List.of())
        : new Heading(parser.getDetectedFormat().getDelimiterString(), List.of(rows.get(0)));
  }

  private static Heading spaced(String line) {
    String names = uncommented(line).strip();
    return new Heading(
        SPACES,
        names.contains("\"")
            ? cells(parser(SPACES).parseLine(names), SPACES)
            : List.of(NAME_GAP.split(names)));
  }

  /** That of a row of data: its header's, if the row has that. */
  static String separatorOf(String row, String inHeader) {
    return !inHeader.equals(SPACES) && row.contains(inHeader)
        ? inHeader
        : SEPARATORS.stream().filter(row::contains).findFirst().orElse(SPACES);
  }

  /** The cells that a parser gave, which are none for a blank line. */
  static List<String> cells(String @Nullable [] parsed, String separator) {
    List<String> cells = parsed == null ? List.of() : List.of(parsed);
    return separator.equals(SPACES)
        ? cells.stream().filter(cell -> !cell.isEmpty()).toList()
        : cells;
  }

  static boolean isComment(String line) {
    return COMMENT_MARK.matcher(line).lookingAt();
  }

  static String uncommented(String line) {
    return COMMENT_MARK.matcher(line).replaceFirst("");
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
