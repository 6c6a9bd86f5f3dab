package io.diflo.msgs.recording.table;

/** Gives each row of one run its time. It takes the rows in order, from the run's first. */
interface RowClock {
  long nanosOf(CsvRows.Row row);

  /** For a table without times: the first row is at 0. */
  static RowClock atRate(double rateHz) {
    return new RowClock() {
      private long rowCount;

      @Override
      public long nanosOf(CsvRows.Row row) {
        return Math.round(rowCount++ * (1e9 / rateHz));
      }
    };
  }
}
