package io.diflo.bench.robots;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.table.Cells;
import io.diflo.msgs.recording.table.UntimedTable;
import java.nio.file.Path;
import java.util.List;

/** Reads a set's {@code runs.csv}: each run's file, its fault, and that fault's onset. */
final class RunIndex {
  static final String NAME = "runs.csv";

  private static final List<String> COLUMNS = List.of("file", "fault", "onset_s");

  /** {@code file} is relative to the set, with forward slashes. */
  record Row(Path index, String file, String fault, String onset) {
    /** Such as {@code normal}. */
    String folder() {
      return file.replaceFirst("/.*", "");
    }

    double onsetSeconds() {
      double seconds = Cells.value(onset);
      if (!(seconds >= 0 && Double.isFinite(seconds))) {
        throw new BadInputException(
            "%s: the onset of %s must be seconds such as 1.5, not '%s'"
                .formatted(index, file, onset));
      }
      return seconds;
    }
  }

  private RunIndex() {}

  static List<Row> read(Path index) {
    return UntimedTable.read(index, COLUMNS).stream()
        .map(cells -> new Row(index, relative(cells.get(0)), cells.get(1), cells.get(2)))
        .toList();
  }

  private static String relative(String file) {
    return file.replace('\\', '/').replaceFirst("^\\./", "");
  }
}
