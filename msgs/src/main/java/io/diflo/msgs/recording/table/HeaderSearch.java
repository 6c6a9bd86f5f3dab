package io.diflo.msgs.recording.table;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.recording.storage.DataFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the header and the start of the data in a table's first lines. The header is the last line
 * to name a time column above a row with a time in it. Failing that, the rows are known by their
 * shape, and the header is the line above them that names the most columns, if there is one.
 */
final class HeaderSearch {
  private static final int MAX_LINES = 200;
  private static final int NO_LINE = -1;

  /** Lines count from 0 here. {@code row} is one that is known to hold data. */
  private record Match(int header, List<String> names, int row, String separator) {}

  private final Path file;
  private final TableOptions options;
  private final List<String> lines;
  private final Map<String, CsvParser> parsers = new HashMap<>();

  private HeaderSearch(Path file, TableOptions options) {
    this.file = file;
    this.options = options;
    try (BufferedReader text = CsvText.open(file)) {
      char[] start = new char[CsvText.MAX_ROW_CHARACTERS];
      int length = Math.max(0, text.read(start));
      lines = new String(start, 0, length).replace("\ufeff", "").lines().limit(MAX_LINES).toList();
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
  }

  static CsvHeader find(Path file, TableOptions options) {
    HeaderSearch search = new HeaderSearch(file, options);
    try {
      return search.header(search.byTimeName().or(search::byShape).orElseThrow(search::noRows));
    } catch (TextParsingException e) {
      throw CsvText.unreadable(file, 1, e);
    }
  }

  private Optional<Match> byTimeName() {
    int headerLine = NO_LINE;
    CsvText.Heading header = new CsvText.Heading(",", List.of());
    Optional<TimeColumn> time = Optional.empty();
    for (int line = 0; line < lines.size(); line++) {
      if (time.isPresent()) {
        String separator = CsvText.separatorOf(lines.get(line), header.separator());
        List<String> cells = cells(line, separator);
        if (time.get().timeIn(cells).isPresent() && isRowUnder(header, line, separator)) {
          return Optional.of(new Match(headerLine, header.names(), line, separator));
        }
        if (TimeScale.named(time.get().cellIn(cells)).isPresent()) {
          continue;
        }
      }
      CsvText.Heading next = CsvText.heading(lines.get(line));
      Optional<TimeColumn> named =
          next.names().size() < 2 ? Optional.empty() : TimeColumn.byName(next.names(), options);
      // A wider line of names shows the earlier one to be a title, such as "Date,today".
      boolean wider = Cells.width(next.names()) > Cells.width(header.names());
      if (named.isPresent() || (wider && !isComment(line) && valueCount(next.names()) == 0)) {
        headerLine = line;
        header = next;
        time = named;
      }
    }
    return Optional.empty();
  }

  /** Any title has spaces, so a row that spaces separate must be full and mostly numbers. */
  private boolean isRowUnder(CsvText.Heading header, int line, String separator) {
    if (isComment(line)) {
      return false;
    }
    List<String> cells = cells(line, separator);
    return (separator.equals(header.separator()) && !separator.equals(CsvText.SPACES))
        || (cells.size() == header.names().size() && 2 * valueCount(cells) > cells.size());
  }

  private Optional<Match> byShape() {
    List<Integer> withValues =
        IntStream.range(0, lines.size())
            .filter(line -> !isComment(line) && valueCount(cells(line, separatorOf(line))) > 0)
            .boxed()
            .toList();
    if (withValues.isEmpty()) {
      return Optional.empty();
    }
    // Late enough to be past any titles, and early enough not to be a footer.
    int typical = withValues.get(withValues.size() * 2 / 3);
    String separator = separatorOf(typical);
    List<String> shape = cells(typical, separator);
    int row =
        withValues.stream()
            .filter(line -> line == typical || isShapedLike(shape, cells(line, separator)))
            .findFirst()
            .orElseThrow();
    return Optional.of(namesAbove(row, separator));
  }

  /** As many cells, and no text where the typical row has a number. */
  private static boolean isShapedLike(List<String> typical, List<String> cells) {
    // pandas heads the columns of an array with their numbers.
    List<String> numbers = IntStream.range(0, cells.size()).mapToObj(Integer::toString).toList();
    List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    boolean pandasHeader = filled.size() > 1 && filled.equals(numbers.subList(0, filled.size()));
    return cells.size() == typical.size()
        && !pandasHeader
        && IntStream.range(0, cells.size())
            .filter(i -> isValue(typical.get(i)) && !cells.get(i).isEmpty())
            .allMatch(i -> isValue(cells.get(i)));
  }

  private Match namesAbove(int row, String separator) {
    List<String> cells = cells(row, separator);
    List<String> numbered =
        IntStream.rangeClosed(1, cells.size()).mapToObj(i -> "column_" + i).toList();
    Match best = new Match(NO_LINE, numbered, row, separator);
    long mostNames = 0;
    for (int line = row - 1; line >= 0; line--) {
      CsvText.Heading heading = CsvText.heading(CsvText.uncommented(lines.get(line)));
      List<String> names = heading.names();
      boolean fits = Cells.width(names) <= cells.size() && names.size() >= Cells.width(cells);
      // A header that does not fit its rows is an error, and no title, unless only spaces part it.
      boolean misfit =
          line == row - 1
              && heading.separator().equals(separator)
              && !separator.equals(CsvText.SPACES);
      // A number counts as half a name: "Rate,50" is a title, if there is any better line.
      List<String> distinct = names.stream().filter(name -> !name.isEmpty()).distinct().toList();
      long count = 2L * distinct.size() - valueCount(distinct);
      // Of equal lines, names stand above units, and below comments.
      boolean better = count > mostNames || (count > 0 && count == mostNames && !isComment(line));
      if ((fits || (misfit && !isComment(line))) && better) {
        best = new Match(line, names, row, separator);
        mostNames = count;
      }
    }
    return best;
  }

  private CsvHeader header(Match match) {
    List<String> names = distinct(match);
    List<List<String>> rows =
        IntStream.range(match.row, lines.size())
            .filter(line -> !isComment(line))
            .mapToObj(line -> cells(line, match.separator))
            .toList();
    Optional<TimeColumn> time = TimeColumn.find(names, rows, options);
    int start = match.header == NO_LINE ? match.row : match.header + 1;
    for (; start < match.row; start++) {
      List<String> cells = cells(start, match.separator);
      Optional<TimeScale> unit = time.flatMap(column -> TimeScale.named(column.cellIn(cells)));
      if (unit.isPresent()) {
        time = time.map(column -> column.in(unit.get()));
      } else if (valueCount(cells) > 0 && !isComment(start)) {
        break;
      }
    }
    if (options.rowRateHz().isPresent()) {
      time = Optional.empty();
    } else if (time.isEmpty()) {
      throw noTime(names);
    }
    Set<List<String>> preamble =
        IntStream.range(0, start)
            .mapToObj(line -> cells(line, match.separator))
            .collect(Collectors.toUnmodifiableSet());
    return new CsvHeader(start + 1, match.separator, names, time, preamble);
  }

  /** A second {@code x} becomes {@code x_2}. */
  private List<String> distinct(Match match) {
    Set<String> taken = new HashSet<>(match.names);
    Map<String, Integer> counts = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String name : match.names) {
      if (name.indexOf('\ufffd') >= 0) {
        throw CsvText.fault(
            file, match.header + 1, "'" + name + "' is in an unknown encoding; save it as UTF-8");
      }
      String unique = name;
      if (!name.isEmpty() && counts.putIfAbsent(name, 1) != null) {
        while (!taken.add(unique)) {
          unique = name + "_" + counts.merge(name, 1, Integer::sum);
        }
      }
      names.add(unique);
    }
    return List.copyOf(names);
  }

  private BadInputException noRows() {
    return new BadInputException(
        file + " is neither a bag nor a table: no whole row of numbers is in its first 200 lines");
  }

  private BadInputException noTime(List<String> names) {
    if (lines.stream().anyMatch(line -> line.indexOf('\0') >= 0)) {
      return noRows();
    }
    if (options.timeColumn().isEmpty()) {
      return new BadInputException(
          file
              + " has no time column; name one with --time-column, or give --rate in rows a second");
    }
    String wanted = options.timeColumn().get();
    String hint = Spelling.closest(wanted, names).map("; did you mean %s?"::formatted).orElse("");
    return new BadInputException(file + " has no column " + wanted + " to take time from" + hint);
  }

  private List<String> cells(int line, String separator) {
    CsvParser parser = parsers.computeIfAbsent(separator, CsvText::parser);
    return CsvText.cells(parser.parseLine(lines.get(line)), separator);
  }

  private String separatorOf(int line) {
    return CsvText.separatorOf(lines.get(line), CsvText.SPACES);
  }

  private boolean isComment(int line) {
    return CsvText.isComment(lines.get(line));
  }

  /** Whether it is data, as a name or a unit is not: a number, NaN, an infinity or a time. */
  private static boolean isValue(String cell) {
    return Cells.isNonFinite(cell) || Timestamp.parse(cell).isPresent();
  }

  private static long valueCount(List<String> cells) {
    return cells.stream().filter(HeaderSearch::isValue).count();
  }
}
