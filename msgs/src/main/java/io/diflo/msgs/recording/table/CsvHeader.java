package io.diflo.msgs.recording.table;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How a table's rows are laid out, as {@link HeaderSearch} found it.
 *
 * @param firstRowLine the line on which the data starts
 * @param separator between the cells of a row
 * @param names distinct, but empty for a column without one, such as the index that pandas writes
 * @param time empty if the rows go by a given rate
 * @param preamble the cells of the lines above the data, which a logger may repeat further down
 */
record CsvHeader(
    int firstRowLine,
    String separator,
    List<String> names,
    Optional<TimeColumn> time,
    Set<List<String>> preamble) {

  /** The cells that a row needs in order to reach the last named column. */
  int width() {
    return Cells.width(names);
  }

  /** Whether the column has a name and is not the time. */
  boolean isSignal(int column) {
    return !names.get(column).isEmpty() && time.filter(t -> t.includes(column)).isEmpty();
  }
}
