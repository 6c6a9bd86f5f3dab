package io.diflo.model.pipeline;

import io.diflo.model.prediction.Ensemble;
import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Series;
import io.diflo.model.window.WindowIndex;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Extent;
import io.diflo.msgs.recording.Recording;
import java.util.List;
import java.util.Locale;

/**
 * What work on normal runs needs of the heap, so that it can be refused before it begins: room for
 * their ticks, and for each model that is fitted or calibrated at the same time.
 */
record HeapBudget(long heapBytes, int channels, WindowSpec windowSpec) {
  private static final long MEBIBYTE = 1 << 20;

  /** The young generation, and what is live whatever the data. */
  private static final long BASE_BYTES = 64 * MEBIBYTE;

  /** For a tick's scores, hashes and peaks, and a copy of one channel. */
  private static final long BOOKKEEPING_BYTES_PER_TICK = 24;

  /** The residuals' rows, and the network as Java holds it. */
  private static final long BASE_BYTES_PER_MODEL = 24 * MEBIBYTE;

  /** The closed forms' matrices, their graphs and their text, for each weight of the forecast. */
  private static final long BYTES_PER_LINEAR_WEIGHT = 200;

  /** The recordings' times only estimate their ticks, and the options round the heap down. */
  private static final double ADVICE_FACTOR = 1.1;

  /** Of this process. */
  static HeapBudget of(int channels, WindowSpec windowSpec) {
    return new HeapBudget(Runtime.getRuntime().maxMemory(), channels, windowSpec);
  }

  /** The most ticks that leave room for one model. */
  long maxTicks() {
    return (heapBytes - BASE_BYTES - bytesPerModel()) / bytesPerTick();
  }

  /** How many models can be fitted to {@code runs} at a time, and at least one. */
  int modelsAtATime(List<Series> runs) {
    long ticks = runs.stream().mapToLong(run -> run.ticks().size()).sum();
    return (int) Math.max(1, (heapBytes - BASE_BYTES - ticks * bytesPerTick()) / bytesPerModel());
  }

  /** For {@code recordings} that have turned out to hold more than {@link #maxTicks}. */
  BadInputException refusal(List<Recording> recordings) {
    double seconds =
        recordings.stream()
            .map(Extent::of)
            .mapToDouble(extent -> Nanos.toSeconds(extent.lastNanos() - extent.firstNanos()))
            .sum();
    // Stamps that run faster than the recorder's clock give more ticks than its times suggest.
    double ticks = Math.max(seconds * windowSpec.rateHz(), (double) maxTicks());
    double bytes = BASE_BYTES + bytesPerModel() + ticks * bytesPerTick();
    long mebibytes = (long) Math.ceil(ADVICE_FACTOR * bytes / MEBIBYTE);
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "%.0f s of %d channels at %.0f Hz do not fit in Java's heap of %d MiB. Give it more, as in"
                + " DIFLO_JAVA_OPTS=-Xmx%dm, or use fewer recordings or channels",
            seconds,
            channels,
            windowSpec.rateHz(),
            heapBytes / MEBIBYTE,
            mebibytes));
  }

  private long bytesPerTick() {
    return Series.bytesPerTick(channels)
        + WindowIndex.bytesPerTick(windowSpec, channels)
        + BOOKKEEPING_BYTES_PER_TICK;
  }

  /** The ensemble's windows are held as conditions, their differences and targets. */
  private long bytesPerModel() {
    long features = (long) windowSpec.fieldBlocks() * channels;
    long targets = (long) windowSpec.leadTicks().size() * channels;
    return BASE_BYTES_PER_MODEL
        + Ensemble.windowsHeld(features + targets) * (2 * features + targets) * Float.BYTES
        + BYTES_PER_LINEAR_WEIGHT * features * targets;
  }
}
