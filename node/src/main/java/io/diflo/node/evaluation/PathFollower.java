package io.diflo.node.evaluation;

import io.diflo.node.monitor.Assessment;
import io.diflo.node.output.PathError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Takes one replay to a {@link PathError} that several share. They take turns a batch at a time,
 * and its quantiles do not depend on their order.
 */
final class PathFollower {
  private static final int BATCH_TICKS = 256;

  private final PathError shared;
  private final Consumer<Assessment> run;
  private final List<Assessment> batch = new ArrayList<>();

  PathFollower(PathError shared) {
    this.shared = shared;
    run = shared.newRun();
  }

  void add(Assessment tick) {
    batch.add(tick);
    if (batch.size() == BATCH_TICKS) {
      flush();
    }
  }

  void flush() {
    synchronized (shared) {
      batch.forEach(run);
    }
    batch.clear();
  }
}
