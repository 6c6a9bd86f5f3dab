package io.diflo.msgs.recording.table;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The row that names a table's columns. Titles and notes may stand above it, and a row of units
 * below it.
 *
 * @param lastLine the line after which the data starts
 * @param names empty for a column without one, such as the index that pandas writes
 */
record CsvHeader(int lastLine, String separator, List<String> names, TimeColumn time) {
  private static final int MAX_LINES = 200;

  /**
   * PlotJuggler names a matrix's cells {@code covariance[0,1]} or {@code [0;1]}, without quotes.
   */
  private static final Pattern MATRIX_CELL = Pattern.compile("(\\[\\d++)[,;](\\d++])");

  private static final String STAND_IN = "\ue000";

  /** The header is the last row to name a time column before a row that has a time in it. */
  static CsvHeader find(Path file) {
    List<String> lines = firstLines(file);
    CsvHeader header = null;
    for (int line = 1; line <= lines.size(); line++) {
      String text = lines.get(line - 1);
      try {
        String timeCell = header == null ? "" : header.timeCellOf(text);
        if (header != null && Timestamp.parse(timeCell).isPresent()) {
          break;
        }
        Optional<TimeScale> unit = TimeScale.named(timeCell);
        if (header != null && unit.isPresent()) {
          header = new CsvHeader(line, header.separator, header.names, header.time.in(unit.get()));
        } else {
          header = parse(line, text).orElse(header);
        }
      } catch (TextParsingException e) {
        throw CsvText.unreadable(file, line, e);
      }
    }
    if (header == null) {
      throw new BadInputException(
          file
              + " has no time column: a table is UTF-8 text, separated by commas, semicolons or tabs, with a header that names one such as time, time_ms or timestamp");
    }
    header.checkNames(file);
    return header;
  }

  /** The cells that a row needs in order to reach the last named column. */
  int width() {
    int width = names.size();
    while (names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  CsvParser parser() {
    return CsvText.parser(separator);
  }

  private String timeCellOf(String line) {
    String[] cells = parser().parseLine(line);
    return cells != null && time.index() < cells.length ? cells[time.index()] : "";
  }

  private static Optional<CsvHeader> parse(int line, String text) {
    CsvText.Heading heading =
        CsvText.heading(MATRIX_CELL.matcher(text).replaceAll("$1" + STAND_IN + "$2"));
    List<String> names = heading.names().stream().map(name -> name.replace(STAND_IN, ";")).toList();
    return names.size() < 2
        ? Optional.empty()
        : TimeColumn.among(names)
            .map(time -> new CsvHeader(line, heading.separator(), names, time));
  }

  private void checkNames(Path file) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (name.indexOf('\ufffd') >= 0) {
        throw CsvText.fault(file, lastLine, "'" + name + "' is not UTF-8; save the file as UTF-8");
      }
      if (!name.isEmpty() && !seen.add(name)) {
        throw CsvText.fault(file, lastLine, "two columns are called '" + name + "'; rename one");
      }
    }
  }

  private static List<String> firstLines(Path file) {
    try (BufferedReader text = CsvText.open(file)) {
      char[] start = new char[CsvText.MAX_ROW_CHARACTERS];
      int length = Math.max(0, text.read(start));
      return new String(start, 0, length).replace("\ufeff", "").lines().limit(MAX_LINES).toList();
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
  }
}
