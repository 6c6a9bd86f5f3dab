package io.diflo.node.ros;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Merges what several readers received into the order of publication. For one thread.
 *
 * <p>Sorting is not enough, because readers are emptied one after another: A may reach the first
 * just after its turn, and a later B reach the second just before. But B's predecessors have all
 * arrived once B has, so one more sweep finds them. Whatever that sweep finds that is newer than B
 * has the same problem in turn, and waits for the next call.
 */
public final class PublicationOrder<T> {
  /** Two sweeps are enough unless the writers' clocks disagree. The limit bounds that case. */
  private static final int MAX_SWEEPS = 8;

  private final Supplier<List<Sample<T>>> sweep;
  private final List<Sample<T>> held = new ArrayList<>();

  /** Takes a sweep, which empties every reader once and keeps the order within each. */
  public PublicationOrder(Supplier<List<Sample<T>>> sweep) {
    this.sweep = sweep;
  }

  /** Whether {@link #next} has something to give even if nothing more arrives. */
  public boolean holdsSamples() {
    return !held.isEmpty();
  }

  /** All that had arrived when the call began, and whatever was published before any of it. */
  public List<T> next() {
    held.addAll(sweep.get());
    if (held.isEmpty()) {
      return List.of();
    }
    long newestNanos = Long.MIN_VALUE;
    for (Sample<T> sample : held) {
      newestNanos = Math.max(newestNanos, sample.publishedNanos());
    }
    int sweeps = 1;
    while (sweeps < MAX_SWEEPS && sweepFindsOlderThan(newestNanos)) {
      sweeps++;
    }
    if (held.size() > 1) {
      sortHeld();
    }
    List<T> ready = new ArrayList<>();
    while (ready.size() < held.size() && held.get(ready.size()).publishedNanos() <= newestNanos) {
      ready.add(held.get(ready.size()).content());
    }
    held.subList(0, ready.size()).clear();
    return ready;
  }

  private boolean sweepFindsOlderThan(long nanos) {
    boolean found = false;
    for (Sample<T> sample : sweep.get()) {
      held.add(sample);
      found |= sample.publishedNanos() <= nanos;
    }
    return found;
  }

  /** A wall clock can be set back, which must not reorder one writer's own samples. */
  private void sortHeld() {
    Map<Long, Long> latestNanos = new HashMap<>();
    held.replaceAll(
        sample ->
            new Sample<>(
                sample.content(),
                sample.writer(),
                latestNanos.merge(sample.writer(), sample.publishedNanos(), Math::max)));
    held.sort(Comparator.comparingLong(Sample::publishedNanos));
  }
}
