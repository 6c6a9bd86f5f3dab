package io.diflo.msgs.recording.table;

import io.diflo.msgs.error.BadInputException;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a user says about the time in tables that cannot say it themselves.
 *
 * @param timeUnit of a time column that holds plain numbers
 * @param rowRateHz times the rows by their position, and so overrides any time column
 */
public record TableOptions(
    Optional<String> timeColumn, Optional<TimeScale> timeUnit, OptionalDouble rowRateHz) {
  public static final TableOptions NONE =
      new TableOptions(Optional.empty(), Optional.empty(), OptionalDouble.empty());

  public static final double MIN_ROW_RATE_HZ = 0.01;
  public static final double MAX_ROW_RATE_HZ = 1_000_000;

  public TableOptions {
    double rateHz = rowRateHz.orElse(1);
    if (!(rateHz >= MIN_ROW_RATE_HZ && rateHz <= MAX_ROW_RATE_HZ)) {
      throw new BadInputException("the rate of rows must be from 0.01 to 1000000 Hz");
    }
    if (rowRateHz.isPresent() && (timeColumn.isPresent() || timeUnit.isPresent())) {
      throw new BadInputException(
          "a rate of rows replaces the time column; give it without a time column or unit");
    }
  }

  /** These options, completed from {@code others} unless one has a rate and the other a column. */
  public TableOptions or(TableOptions others) {
    if (rowRateHz.isPresent() || others.rowRateHz.isPresent()) {
      return equals(NONE) ? others : this;
    }
    return new TableOptions(
        timeColumn.or(others::timeColumn), timeUnit.or(others::timeUnit), rowRateHz);
  }
}
