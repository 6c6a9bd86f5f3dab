package io.diflo.msgs.recording.table;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Splits a table into runs, as the rows go by, wherever its time restarts. */
final class RunSurvey {
  // Threads that share a log write a few rows a little late. More than that is another run.
  private static final long MAX_LATENESS_NANOS = 1_000_000_000;
  private static final double MAX_SHARE_LATE = 1 / 3.0;

  /** A run shorter than the lateness above still ends when time goes right back to its start. */
  private static final long MIN_RUN_NANOS = 100_000_000;

  /** Mostly shorter runs are those of rows in no order. */
  private static final int MIN_USUAL_ROWS = 10;

  private static final int MAX_RUNS = 10_000;

  /** Consecutive rows on one clock. */
  record Run(long firstLine, long rowCount, TimeSpan span, Supplier<RowClock> clocks) {}

  private final Supplier<RowClock> clocks;
  private final OptionalLong coarseStepNanos;
  private final List<Run> runs = new ArrayList<>();
  private long lateCount;
  private @Nullable BadInputException disorder;

  // The run being read.
  private RowClock clock;
  private Optional<CoarseTimes> coarseTimes = Optional.empty();
  private long firstLine;
  private long rowCount;
  private long firstNanos;
  private long latestNanos;

  /** {@code coarseStepNanos} is the resolution of times over which rows are to be spread. */
  RunSurvey(Supplier<RowClock> clocks, OptionalLong coarseStepNanos) {
    this.clocks = clocks;
    this.coarseStepNanos = coarseStepNanos;
    clock = clocks.get();
  }

  void add(CsvRows.Row row) {
    long nanos = clock.nanosOf(row);
    if (rowCount > 0 && nanos < latestNanos && restartsAt(row, nanos)) {
      endRun();
      nanos = clock.nanosOf(row);
    }
    if (rowCount++ == 0) {
      firstLine = row.line();
      firstNanos = nanos;
      latestNanos = nanos;
      coarseTimes = coarseStepNanos.stream().mapToObj(CoarseTimes::new).findFirst();
    }
    latestNanos = Math.max(latestNanos, nanos);
    if (coarseTimes.isPresent()) {
      coarseTimes.get().add(row, nanos);
    }
  }

  /** The runs, once all rows have been added. Throws if the rows are in no order. */
  List<Run> finish() {
    endRun();
    long allRows = runs.stream().mapToLong(Run::rowCount).sum();
    long shortRuns = runs.stream().filter(run -> run.rowCount < MIN_USUAL_ROWS).count();
    boolean fragmented = runs.size() > 1 && 2 * shortRuns > runs.size();
    if (disorder != null && (fragmented || lateCount > MAX_SHARE_LATE * allRows)) {
      throw disorder;
    }
    return List.copyOf(runs);
  }

  private boolean restartsAt(CsvRows.Row row, long nanos) {
    long backNanos = latestNanos - nanos;
    if (disorder == null) {
      disorder =
          row.fault(
              "time goes back by %s s, and too often for separate runs; sort the rows by time, or give another --time-column"
                  .formatted(backNanos / 1e9));
    }
    boolean restarts =
        backNanos > MAX_LATENESS_NANOS
            || (nanos <= firstNanos && backNanos > MIN_RUN_NANOS && rowCount >= MIN_USUAL_ROWS);
    if (restarts && runs.size() + 1 == MAX_RUNS) {
      throw row.fault("time restarts for more than " + MAX_RUNS + " runs; are the rows in order?");
    }
    lateCount += restarts ? 0 : 1;
    return restarts;
  }

  private void endRun() {
    runs.add(
        coarseTimes
            .map(times -> new Run(firstLine, rowCount, times.span(), times::clock))
            .orElse(new Run(firstLine, rowCount, new TimeSpan(firstNanos, latestNanos), clocks)));
    rowCount = 0;
    clock = clocks.get();
  }
}
