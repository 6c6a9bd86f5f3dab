package io.diflo.msgs.recording.table;

import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.ArrayList;
import java.util.List;

/**
 * Spreads rows evenly over the whole second, or minute, that they share as their time. It is told
 * all the times of a run first, since a row's place depends on how many follow it.
 */
final class CoarseTimes {
  /** Over eleven days of seconds. */
  private static final int MAX_GROUPS = 1_000_000;

  /** Consecutive rows with one time. */
  private static final class Group {
    final long nanos;
    long rows;

    Group(long nanos) {
      this.nanos = nanos;
    }
  }

  private final long stepNanos;
  private final List<Group> groups = new ArrayList<>();

  CoarseTimes(long stepNanos) {
    this.stepNanos = stepNanos;
  }

  void add(CsvRows.Row row, long nanos) {
    if (groups.isEmpty() || groups.get(groups.size() - 1).nanos != nanos) {
      groups.add(new Group(nanos));
    }
    if (groups.size() > MAX_GROUPS) {
      throw row.fault("more than " + MAX_GROUPS + " times are shared by rows; give --rate");
    }
    groups.get(groups.size() - 1).rows++;
  }

  TimeSpan span() {
    long lastNanos = Long.MIN_VALUE;
    for (int group = 0; group < groups.size(); group++) {
      lastNanos = Math.max(lastNanos, nanosOf(group, groups.get(group).rows - 1));
    }
    return new TimeSpan(nanosOf(0, 0), lastNanos);
  }

  /** The clock for a pass over the rows that were added. */
  RowClock clock() {
    return new RowClock() {
      private int group;
      private long position;

      @Override
      public long nanosOf(CsvRows.Row row) {
        if (position == groups.get(group).rows) {
          group++;
          position = 0;
        }
        return CoarseTimes.this.nanosOf(group, position++);
      }
    };
  }

  /**
   * A group at an end of the run, or at a gap, may be partial, so it takes its neighbour's rate.
   */
  private long nanosOf(int index, long position) {
    Group group = groups.get(index);
    long rowsBefore = rowsAt(index - 1, group.nanos - stepNanos);
    long rowsAfter = rowsAt(index + 1, group.nanos + stepNanos);
    long slots =
        rowsBefore > 0 && rowsAfter > 0 ? group.rows : Math.max(group.rows, rowsBefore + rowsAfter);
    long slot = rowsBefore == 0 ? slots - group.rows + position : position;
    return group.nanos + Math.round((double) stepNanos * slot / slots);
  }

  private long rowsAt(int index, long nanos) {
    boolean adjoins = index >= 0 && index < groups.size() && groups.get(index).nanos == nanos;
    return adjoins ? groups.get(index).rows : 0;
  }
}
