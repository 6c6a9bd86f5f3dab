package io.diflo.msgs.recording.storage;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, such as the chunks of a file or the files of a bag. A run is opened only when
 * time reaches it, so memory follows how far the runs overlap and not how many there are. Equal
 * times keep the order of the runs.
 */
public final class TimeMerge implements Cursor {
  /** Entries of which none is earlier than {@code firstNanos}. */
  public record Run(long firstNanos, Supplier<Cursor> opener) {}

  private record Waiting(int order, Run run) {}

  private record Head(int order, Entry entry, Cursor rest) {}

  private final Queue<Waiting> waiting =
      new PriorityQueue<>(Comparator.comparingLong(w -> w.run().firstNanos()));
  private final Queue<Head> heads =
      new PriorityQueue<>(
          Comparator.comparingLong((Head head) -> head.entry().receivedNanos())
              .thenComparingInt(Head::order));

  public TimeMerge(List<Run> runs) {
    for (int i = 0; i < runs.size(); i++) {
      waiting.add(new Waiting(i, runs.get(i)));
    }
  }

  @Override
  public @Nullable Entry next() {
    while (!waiting.isEmpty() && isDue(waiting.element().run())) {
      Waiting due = waiting.remove();
      advance(due.order(), due.run().opener().get());
    }
    Head head = heads.poll();
    if (head == null) {
      return null;
    }
    advance(head.order(), head.rest());
    return head.entry();
  }

  private boolean isDue(Run run) {
    return heads.isEmpty() || run.firstNanos() <= heads.element().entry().receivedNanos();
  }

  private void advance(int order, Cursor cursor) {
    Entry entry = null;
    try {
      entry = cursor.next();
    } finally {
      if (entry == null) {
        cursor.close();
      } else {
        heads.add(new Head(order, entry, cursor));
      }
    }
  }

  @Override
  public void close() {
    heads.forEach(head -> head.rest().close());
    heads.clear();
  }
}
