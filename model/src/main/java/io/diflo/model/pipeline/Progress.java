package io.diflo.model.pipeline;

import io.diflo.model.trainer.Loss;
import io.diflo.model.trainer.Snapshot;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Tells how far several fields have come together, and how long the rest will take. Thread-safe.
 */
public final class Progress {
  /** A checkpoint takes as long to write as some dozens of steps do to run. */
  private static final long REPORT_INTERVAL_NANOS = 5_000_000_000L;

  private final int fields;
  private final int stepsPerField;
  private final LongSupplier nanoClock;
  private final Consumer<String> log;
  private final long startNanos;
  private final Map<Integer, Integer> steps = new HashMap<>();
  private final Map<Integer, Long> reportedNanos = new HashMap<>();
  private int resumedSteps;

  public Progress(int fields, int stepsPerField, LongSupplier nanoClock, Consumer<String> log) {
    this.fields = fields;
    this.stepsPerField = stepsPerField;
    this.nanoClock = nanoClock;
    this.log = log;
    startNanos = nanoClock.getAsLong();
  }

  /** Notes the steps that an earlier run took, which say nothing of the pace. */
  public synchronized void resume(int field, int step) {
    steps.put(field, step);
    resumedSteps += step;
  }

  /** A field's first and last snapshots are due, and one every few seconds between them. */
  synchronized boolean isDue(int field, Snapshot snapshot) {
    Long last = reportedNanos.get(field);
    return last == null
        || snapshot.step() == stepsPerField
        || nanoClock.getAsLong() - last >= REPORT_INTERVAL_NANOS;
  }

  public synchronized void report(int field, Snapshot snapshot) {
    long nowNanos = nanoClock.getAsLong();
    steps.put(field, snapshot.step());
    reportedNanos.put(field, nowNanos);
    int done = steps.values().stream().mapToInt(step -> step).sum();
    double secondsPerStep = (nowNanos - startNanos) / 1e9 / (done - resumedSteps);
    Loss loss = snapshot.curve().get(snapshot.curve().size() - 1);
    log.accept(
        String.format(
            Locale.ROOT,
            "Step %d of %d: flow %.3f, repel %.3f, curve %.3f; %.0f s left",
            done,
            fields * stepsPerField,
            loss.flow(),
            loss.repel(),
            loss.curve(),
            secondsPerStep * (fields * stepsPerField - done)));
  }
}
