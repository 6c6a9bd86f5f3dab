package io.diflo.msgs.recording.table;

import static java.util.stream.Collectors.joining;

import com.univocity.parsers.common.TextParsingException;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads a short table without times, such as a list of runs, however a spreadsheet saved it. */
public final class UntimedTable {
  private UntimedTable() {}

  /**
   * Each row's cells in the order of {@code columns}. Empty rows and {@code #} comments are left
   * out.
   *
   * @param columns in lower case, with underscores where the header may have spaces or hyphens
   * @throws BadInputException if no line names them all
   */
  public static List<List<String>> read(Path file, List<String> columns) {
    int line = 1;
    try (BufferedReader text = CsvText.open(file)) {
      for (String next = text.readLine(); next != null; next = text.readLine(), line++) {
        CsvText.Heading heading = CsvText.heading(next.replace("\ufeff", ""));
        List<String> names = heading.names().stream().map(UntimedTable::key).toList();
        if (names.containsAll(columns)) {
          List<Integer> positions = columns.stream().map(names::indexOf).toList();
          var rest = new StringReader(text.lines().collect(joining("\n")));
          return CsvText.parser(heading.separator()).parseAll(rest).stream()
              .filter(cells -> !String.join("", cells).isEmpty() && !cells[0].startsWith("#"))
              .map(cells -> positions.stream().map(i -> i < cells.length ? cells[i] : "").toList())
              .toList();
        }
      }
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    } catch (TextParsingException e) {
      throw CsvText.unreadable(file, line, e);
    }
    throw new BadInputException(file + " must have the header " + String.join(",", columns));
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[ -]", "_");
  }
}
