package io.diflo.model.pipeline;

import io.diflo.model.trainer.Loss;
import io.diflo.model.trainer.Snapshot;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Tells how far training has come, and how long the rest will take at the latest pace. */
public final class Progress implements Consumer<Snapshot> {
  private final int steps;
  private final LongSupplier nanoClock;
  private final Consumer<String> log;
  private int lastStep;
  private long lastNanos;

  public Progress(int firstStep, int steps, LongSupplier nanoClock, Consumer<String> log) {
    this.steps = steps;
    this.nanoClock = nanoClock;
    this.log = log;
    lastStep = firstStep;
    lastNanos = nanoClock.getAsLong();
  }

  @Override
  public void accept(Snapshot snapshot) {
    long nowNanos = nanoClock.getAsLong();
    double secondsPerStep = (nowNanos - lastNanos) / 1e9 / (snapshot.step() - lastStep);
    Loss loss = snapshot.curve().get(snapshot.curve().size() - 1);
    log.accept(
        String.format(
            Locale.ROOT,
            "Step %d of %d: flow %.3f, repel %.3f, curve %.3f; %.0f s left",
            snapshot.step(),
            steps,
            loss.flow(),
            loss.repel(),
            loss.curve(),
            secondsPerStep * (steps - snapshot.step())));
    lastStep = snapshot.step();
    lastNanos = nowNanos;
  }
}
