package io.diflo.paper.experiment;

import io.diflo.model.device.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Measures the rows of a table, one on each core, or one at a time on a GPU. */
public final class TableRunner {
  static final long FIRST_SEED = 1;

  private static final Logger LOG = LoggerFactory.getLogger(TableRunner.class);

  private final int threads;

  /** Fails at once if the device is not available. */
  public TableRunner(Device device) {
    threads = device.isGpu() ? 1 : Runtime.getRuntime().availableProcessors();
  }

  /** Each row's metrics, averaged over {@code seeds} seeds. */
  public List<MeasuredResult> measure(List<TableRow> rows, int seeds) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<List<CompletableFuture<List<Measurement>>>> pending =
          rows.stream().map(row -> start(row, seeds, pool)).toList();
      List<MeasuredResult> measured = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        measured.addAll(
            averaged(rows.get(i), pending.get(i).stream().map(CompletableFuture::join).toList()));
      }
      return measured;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
  }

  private static List<CompletableFuture<List<Measurement>>> start(
      TableRow row, int seeds, ExecutorService pool) {
    return LongStream.range(FIRST_SEED, FIRST_SEED + seeds)
        .mapToObj(
            seed ->
                CompletableFuture.supplyAsync(
                    () -> {
                      LOG.info("Measuring {} on {}, seed {}", row.method(), row.task(), seed);
                      return row.measure().apply(seed);
                    },
                    pool))
        .toList();
  }

  private static List<MeasuredResult> averaged(TableRow row, List<List<Measurement>> bySeed) {
    List<MeasuredResult> measured = new ArrayList<>();
    for (int i = 0; i < bySeed.get(0).size(); i++) {
      int index = i;
      List<Double> values =
          bySeed.stream().map(measurements -> measurements.get(index).value()).toList();
      double mean = values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
      measured.add(
          new MeasuredResult(
              row.task(), row.method(), bySeed.get(0).get(i).metric(), mean, values));
    }
    return measured;
  }
}
