package io.diflo.msgs.recording.table;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a table's times as the rows go by, and then settles their unit. */
final class TimeSurvey {
  private static final int SAMPLED_STEPS = 1000;

  // The years 2000 to 2100. Units are a factor of 1000 apart, so at most one lands in between.
  private static final double MIN_EPOCH_SECONDS = 946_684_800;
  private static final double MAX_EPOCH_SECONDS = 4_102_444_800.0;

  /** Microseconds since boot can look like epoch seconds, but then rows seem to be hours apart. */
  private static final double MAX_EPOCH_STEP_SECONDS = 60;

  // A spreadsheet counts days from 1900. As seconds, its rows would come at over 2 kHz.
  private static final double SPREADSHEET_DAYS_AT_EPOCH = 25_569;
  private static final double MAX_SPREADSHEET_STEP_DAYS = 5e-4;
  private static final double SECONDS_PER_DAY = 86_400;

  // Threads that share a log write a few rows a little late. More than that is another run.
  private static final double MAX_LATENESS_SECONDS = 1;
  private static final double MAX_SHARE_LATE = 1 / 3.0;

  private record Lateness(BigDecimal count, BadInputException fault) {}

  private final TimeColumn column;
  private final CsvRows.Row firstRow;
  private final Timestamp first;
  private final List<BigDecimal> steps = new ArrayList<>();
  private CsvRows.Row lastRow;
  private Timestamp last;
  private long rowCount;
  private long lateCount;
  private @Nullable Lateness latest;

  TimeSurvey(TimeColumn column, CsvRows.Row firstRow) {
    this.column = column;
    this.firstRow = firstRow;
    this.first = timeOf(firstRow, column);
    this.lastRow = firstRow;
    this.last = first;
  }

  static Timestamp timeOf(CsvRows.Row row, TimeColumn column) {
    String cell = row.cells().get(column.index());
    return Timestamp.parse(cell)
        .orElseThrow(
            () ->
                row.fault(
                    "'%s' in column %s is not a time; write a number or a date such as 2024-12-31 23:59:59.5, or remove the row"
                        .formatted(cell, column.name())));
  }

  void add(CsvRows.Row row) {
    Timestamp time = timeOf(row, column);
    if (time.isClock() != first.isClock()) {
      throw row.fault(
          "'%s' follows '%s'; write all times one way".formatted(cell(row), cell(lastRow)));
    }
    BigDecimal step = time.count().subtract(last.count());
    rowCount++;
    if (step.signum() < 0) {
      noteLate(row, step.negate());
      return;
    }
    if (step.signum() > 0 && steps.size() < SAMPLED_STEPS) {
      steps.add(step);
    }
    lastRow = row;
    last = time;
  }

  private void noteLate(CsvRows.Row row, BigDecimal by) {
    lateCount++;
    if (latest == null || by.compareTo(latest.count()) > 0) {
      String reason =
          "time goes back from %s to %s; sort the rows by time, or give each run its own file";
      latest = new Lateness(by, row.fault(reason.formatted(cell(lastRow), cell(row))));
    }
  }

  TimeScale unit() {
    if (first.isClock()) {
      return TimeScale.SECONDS;
    }
    // People convert rostopic's nanoseconds to seconds, and keep the column's name.
    boolean converted = !steps.isEmpty() && medianStep().compareTo(BigDecimal.ONE) < 0;
    return column
        .statedUnit()
        .filter(unit -> unit != TimeScale.NANOSECONDS || !converted)
        .orElseGet(this::evidentUnit);
  }

  TimeSpan span() {
    if (latest != null
        && (lateCount > MAX_SHARE_LATE * rowCount
            || unit().toSeconds(latest.count()) > MAX_LATENESS_SECONDS)) {
      throw latest.fault();
    }
    return new TimeSpan(nanos(first, firstRow), nanos(last, lastRow));
  }

  private TimeScale evidentUnit() {
    BigDecimal step = medianStep();
    for (TimeScale unit : TimeScale.values()) {
      if (isRecent(unit.toSeconds(first.count()))
          && unit.toSeconds(step) <= MAX_EPOCH_STEP_SECONDS) {
        return unit;
      }
    }
    if (isRecent((first.count().doubleValue() - SPREADSHEET_DAYS_AT_EPOCH) * SECONDS_PER_DAY)
        && step.doubleValue() < MAX_SPREADSHEET_STEP_DAYS) {
      throw firstRow.fault(
          "time %s looks like a spreadsheet's count of days; save the column as dates or, if it is in seconds, rename it to time_s"
              .formatted(cell(firstRow)));
    }
    if (step.compareTo(BigDecimal.ONE) < 0) {
      return TimeScale.SECONDS;
    }
    throw firstRow.fault(
        "column %s starts at %s and moves in steps of %s, which may not be seconds; rename it to time_s, time_ms, time_us or time_ns"
            .formatted(column.name(), cell(firstRow), step.toPlainString()));
  }

  private BigDecimal medianStep() {
    return steps.stream().sorted().skip(steps.size() / 2).findFirst().orElse(BigDecimal.ZERO);
  }

  private static boolean isRecent(double epochSeconds) {
    return epochSeconds >= MIN_EPOCH_SECONDS && epochSeconds < MAX_EPOCH_SECONDS;
  }

  private long nanos(Timestamp time, CsvRows.Row row) {
    TimeScale unit = unit();
    if (Math.abs(unit.toSeconds(time.count())) >= Integer.MAX_VALUE) {
      throw row.fault(
          "time %s is past 2038, where ROS 2 stamps end; if its unit is wrong, rename the column to time_ms, time_us or time_ns"
              .formatted(cell(row)));
    }
    return unit.toNanos(time.count()).longValueExact();
  }

  private String cell(CsvRows.Row row) {
    return row.cells().get(column.index());
  }
}
