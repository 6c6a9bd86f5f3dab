package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the rows' times from a column. It adds up the steps, and so counts on past a wrap. */
final class ColumnClock implements RowClock {
  /** A spreadsheet's day 0, 30 December 1899, in days since 1970. */
  static final long SPREADSHEET_DAYS_AT_EPOCH = 25_569;

  private final TimeColumn column;
  private final TimeScale unit;
  private @Nullable Timestamp last;
  private BigDecimal count = BigDecimal.ZERO;

  ColumnClock(TimeColumn column, TimeScale unit) {
    this.column = column;
    this.unit = unit;
  }

  static Timestamp timeOf(CsvRows.Row row, TimeColumn column) {
    return column
        .timeIn(row.cells())
        .orElseThrow(
            () ->
                row.fault(
                    "'%s' in column %s is not a time, such as 0.5 or 2024-12-31 23:59:59.5; give another --time-column, or --rate in rows a second"
                        .formatted(column.cellIn(row.cells()), column.name())));
  }

  @Override
  public long nanosOf(CsvRows.Row row) {
    Timestamp time = timeOf(row, column);
    if (last != null && time.hasUnit() != last.hasUnit()) {
      throw row.fault(
          "'%s' is not written like the times before it".formatted(column.cellIn(row.cells())));
    }
    count = last == null ? start(time) : count.add(time.stepFrom(last));
    last = time;
    if (Math.abs(unit.toSeconds(count).doubleValue()) >= Integer.MAX_VALUE) {
      throw row.fault(
          "time %s is past 2038, where ROS 2 stamps end; if its unit is wrong, give --time-unit"
              .formatted(column.cellIn(row.cells())));
    }
    return unit.toNanos(count).longValueExact();
  }

  private BigDecimal start(Timestamp first) {
    boolean isDate =
        unit == TimeScale.DAYS && first.count().doubleValue() > SPREADSHEET_DAYS_AT_EPOCH;
    return first.count().subtract(BigDecimal.valueOf(isDate ? SPREADSHEET_DAYS_AT_EPOCH : 0));
  }
}
