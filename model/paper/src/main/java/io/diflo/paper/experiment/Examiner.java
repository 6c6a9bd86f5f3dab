package io.diflo.paper.experiment;

import io.diflo.model.device.Device;
import io.diflo.model.device.DeviceProbe;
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
public final class Examiner {
  static final long FIRST_SEED = 1;

  private static final Logger LOG = LoggerFactory.getLogger(Examiner.class);

  private final int threads;

  /** Fails at once if the device cannot be had. */
  public Examiner(Device device) {
    threads =
        DeviceProbe.on(device).placement().isGpu() ? 1 : Runtime.getRuntime().availableProcessors();
  }

  /** Each row's figures, over {@code seeds} seeds. */
  public List<Figure> measure(List<Row> rows, int seeds) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<List<CompletableFuture<List<Reading>>>> pending =
          rows.stream().map(row -> start(row, seeds, pool)).toList();
      List<Figure> figures = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        figures.addAll(
            averaged(rows.get(i), pending.get(i).stream().map(CompletableFuture::join).toList()));
      }
      return figures;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
  }

  private static List<CompletableFuture<List<Reading>>> start(
      Row row, int seeds, ExecutorService pool) {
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

  private static List<Figure> averaged(Row row, List<List<Reading>> bySeed) {
    List<Figure> figures = new ArrayList<>();
    for (int i = 0; i < bySeed.get(0).size(); i++) {
      int index = i;
      List<Double> values = bySeed.stream().map(readings -> readings.get(index).value()).toList();
      double mean = values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
      figures.add(
          new Figure(row.task(), row.method(), bySeed.get(0).get(i).metric(), mean, values));
    }
    return figures;
  }
}
