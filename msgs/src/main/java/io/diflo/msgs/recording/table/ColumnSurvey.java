package io.diflo.msgs.recording.table;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the columns that hold numbers as the rows go by, and checks that they read one way only.
 */
final class ColumnSurvey {
  private static final Logger LOG = LoggerFactory.getLogger(ColumnSurvey.class);

  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+−]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern THOUSANDS =
      Pattern.compile(
          """
          [-+−]?\\d{1,3}
          (?: (?:,\\d{3})++ \\.\\d++ | (?:\\.\\d{3})++ ,\\d++ | (?:['\\h]\\d{3})++ (?:[.,]\\d++)? )
          """,
          Pattern.COMMENTS);

  private record Sighting(CsvRows.Row row, String cell) {}

  private final CsvHeader header;
  private final BitSet hasNumber = new BitSet();
  private final BitSet hasNonFinite = new BitSet();
  private final Map<Integer, Sighting> firstText = new HashMap<>();
  private @Nullable Sighting firstPoint;
  private @Nullable Sighting firstComma;
  private boolean commaIsDecimal;

  ColumnSurvey(CsvHeader header) {
    this.header = header;
    // Semicolons are what spreadsheets fall back on where the comma is the decimal mark.
    this.commaIsDecimal = header.separator().equals(";");
  }

  void add(CsvRows.Row row) {
    for (int column = 0; column < header.width(); column++) {
      String cell = row.cells().get(column);
      if (cell.isEmpty() || header.names().get(column).isEmpty()) {
        continue;
      }
      if (Cells.isNumber(cell)) {
        hasNumber.set(column);
        noteDecimalMark(row, cell);
      } else if (Cells.isNonFinite(cell)) {
        hasNonFinite.set(column);
      } else if (THOUSANDS.matcher(cell).matches()) {
        throw row.fault("'" + cell + "' has thousands separators; save the numbers without them");
      } else {
        firstText.putIfAbsent(column, new Sighting(row, cell));
      }
    }
  }

  /** The positions of the numeric columns, less the time. Warns once of each that has text too. */
  List<Integer> numericColumns() {
    checkDecimalMark();
    List<Integer> columns =
        IntStream.range(0, header.width())
            .filter(header::isSignal)
            .filter(
                column ->
                    hasNumber.get(column)
                        || (hasNonFinite.get(column) && !firstText.containsKey(column)))
            .boxed()
            .toList();
    for (int column : columns) {
      Sighting text = firstText.get(column);
      if (text != null) {
        LOG.warn(
            "{}:{}: '{}' in column {} is not a number; such cells are read as NaN",
            text.row().file(),
            text.row().line(),
            text.cell(),
            header.names().get(column));
      }
    }
    return columns;
  }

  private void noteDecimalMark(CsvRows.Row row, String number) {
    if (number.indexOf(',') >= 0) {
      commaIsDecimal = commaIsDecimal || !MAYBE_THOUSANDS.matcher(number).matches();
      if (firstComma == null) {
        firstComma = new Sighting(row, number);
      }
    } else if (firstPoint == null && number.indexOf('.') >= 0) {
      firstPoint = new Sighting(row, number);
    }
  }

  private void checkDecimalMark() {
    if (firstComma == null) {
      return;
    }
    if (firstPoint != null) {
      throw firstComma
          .row()
          .fault(
              "'%s' has a comma, but '%s' on line %s has a point; use one decimal mark and no thousands separators"
                  .formatted(firstComma.cell(), firstPoint.cell(), firstPoint.row().line()));
    }
    if (!commaIsDecimal) {
      throw firstComma
          .row()
          .fault(
              "the comma in '%s' may mark decimals or thousands; use decimal points and no thousands separators"
                  .formatted(firstComma.cell()));
    }
  }
}
