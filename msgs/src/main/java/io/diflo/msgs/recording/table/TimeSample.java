package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The first thousand steps of a time column, which settle its unit and its resolution. */
final class TimeSample {
  private static final int STEPS = 1000;

  // The years 2000 to 2100. Units are a factor of 1000 apart, so at most one lands in between.
  private static final double MIN_EPOCH_SECONDS = 946_684_800;
  private static final double MAX_EPOCH_SECONDS = 4_102_444_800.0;

  /** Microseconds since boot can look like epoch seconds, but then rows seem to be hours apart. */
  private static final double MAX_EPOCH_STEP_SECONDS = 60;

  /** As seconds, rows that are so few days apart would come at over 2 kHz. */
  private static final double MAX_SPREADSHEET_STEP_DAYS = 5e-4;

  private static final double SECONDS_PER_DAY = 86_400;

  private static final List<Long> SECOND_AND_MINUTE_NANOS =
      List.of(1_000_000_000L, 60_000_000_000L);
  private static final double MIN_ROWS_PER_COARSE_TIME = 1.5;

  private final TimeColumn column;
  private final CsvRows.Row firstRow;
  private final Timestamp first;
  private final BigDecimal medianStep;
  private final double rowsPerTime;

  /** Reads on from {@code firstRow}, which was just taken from {@code rows}. */
  TimeSample(TimeColumn column, CsvRows.Row firstRow, CsvRows rows) {
    this.column = column;
    this.firstRow = firstRow;
    first = ColumnClock.timeOf(firstRow, column);
    List<BigDecimal> steps = new ArrayList<>();
    long rowCount = 1;
    Timestamp last = first;
    for (CsvRows.Row row = rows.next(); row != null && steps.size() < STEPS; row = rows.next()) {
      Timestamp time = ColumnClock.timeOf(row, column);
      BigDecimal step = time.stepFrom(last);
      if (step.signum() > 0) {
        steps.add(step);
      }
      last = time;
      rowCount++;
    }
    medianStep = steps.stream().sorted().skip(steps.size() / 2).findFirst().orElse(BigDecimal.ZERO);
    rowsPerTime = (double) rowCount / (steps.size() + 1);
  }

  /** The unit in which {@code count} is a date in this century. */
  static Optional<TimeScale> epochUnit(BigDecimal count) {
    return Stream.of(TimeScale.values())
        .filter(unit -> unit != TimeScale.DAYS)
        .filter(unit -> isThisCentury(unit.toSeconds(count).doubleValue()))
        .findFirst();
  }

  Timestamp first() {
    return first;
  }

  /** The unit that the cells state, or else the user, the header or the values, in that order. */
  TimeScale unit(Optional<TimeScale> given) {
    if (first.hasUnit()) {
      return TimeScale.SECONDS;
    }
    // People convert rostopic's nanoseconds to seconds, and keep the column's name.
    boolean converted = medianStep.signum() > 0 && medianStep.compareTo(BigDecimal.ONE) < 0;
    return given
        .or(() -> column.statedUnit().filter(unit -> unit != TimeScale.NANOSECONDS || !converted))
        .orElseGet(this::evidentUnit);
  }

  /** A second or a minute, if the column counts whole ones and rows come faster. */
  OptionalLong coarseStepNanos(TimeScale unit) {
    long stepNanos = unit.toNanos(medianStep).longValue();
    return SECOND_AND_MINUTE_NANOS.contains(stepNanos) && rowsPerTime >= MIN_ROWS_PER_COARSE_TIME
        ? OptionalLong.of(stepNanos)
        : OptionalLong.empty();
  }

  private TimeScale evidentUnit() {
    Optional<TimeScale> epoch =
        epochUnit(first.count())
            .filter(unit -> unit.toSeconds(medianStep).doubleValue() <= MAX_EPOCH_STEP_SECONDS);
    if (epoch.isPresent()) {
      return epoch.get();
    }
    String cell = column.cellIn(firstRow.cells());
    double days = first.count().doubleValue() - ColumnClock.SPREADSHEET_DAYS_AT_EPOCH;
    if (isThisCentury(days * SECONDS_PER_DAY)
        && medianStep.doubleValue() < MAX_SPREADSHEET_STEP_DAYS) {
      throw firstRow.fault(
          "time %s looks like a spreadsheet's count of days; give --time-unit d, or s if it is in seconds"
              .formatted(cell));
    }
    if (medianStep.compareTo(BigDecimal.ONE) < 0) {
      return TimeScale.SECONDS;
    }
    throw firstRow.fault(
        "column %s starts at %s and moves in steps of %s, which may not be seconds; give --time-unit s, ms, us or ns, another --time-column, or --rate in rows a second"
            .formatted(column.name(), cell, medianStep.toPlainString()));
  }

  private static boolean isThisCentury(double epochSeconds) {
    return epochSeconds >= MIN_EPOCH_SECONDS && epochSeconds < MAX_EPOCH_SECONDS;
  }
}
