package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.device.OneCore;
import io.diflo.model.device.ProbeGraphs;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/**
 * Times batched solves against the machine's peak matrix-multiply rate, and whole replays on one
 * core and on two.
 */
record ReplaySpeed(Model model, Recording bag, Device device, Optional<PyTorch> peer) {
  private static final String TASK = "replay";
  private static final String PEAK = "matmul_peak";
  private static final int BATCH = SolveSession.MAX_BATCH;
  private static final int BATCHES = 8;
  private static final Rounds SOLVES = new Rounds(100, 400);
  private static final Rounds REPLAYS = new Rounds(5, 9);

  private static final Rounds TURNS = new Rounds(2, 9);
  private static final int RECORDINGS = 8;
  private static final List<Integer> PRODUCT_SIZES = List.of(256, 512, 1024);
  private static final Rounds PRODUCTS = new Rounds(2, 10);

  /** Matrix products per call, to amortize the copies to and from TensorFlow. */
  private static final int CHAIN = 8;

  List<Result> measure() {
    List<Result> results = new ArrayList<>(OneCore.run(this::onOneCore));
    if (Runtime.getRuntime().availableProcessors() > 1) {
      results.addAll(onTwoCores());
    }
    return results;
  }

  /** Several replays of the bag, as the command runs them, in turns on one thread and on two. */
  private List<Result> onTwoCores() {
    var windows = new LongAdder();
    try (SolvePool field = Replay.load(model, device)) {
      Replay.run(model, field, bag, tick -> tick.reading().ifPresent(r -> windows.increment()));
      Timings alone = new Timings();
      Timings paired = new Timings();
      for (int turn = 0; turn < TURNS.warmUp() + TURNS.timed(); turn++) {
        long aloneNanos = nanosOfReplays(field, 1);
        long pairedNanos = nanosOfReplays(field, 2);
        if (turn >= TURNS.warmUp()) {
          alone.add(aloneNanos);
          paired.add(pairedNanos);
        }
      }
      double seconds = paired.medianSeconds();
      return List.of(
          new Result(
              TASK, "diflo", "windows_per_s_two_cores", RECORDINGS * windows.sum() / seconds),
          new Result(TASK, "diflo", "two_core_speedup", alone.medianSeconds() / seconds));
    }
  }

  private long nanosOfReplays(Forecaster field, int threads) {
    long startNanos = System.nanoTime();
    new OrderedJobs(threads).map(Collections.nCopies(RECORDINGS, field), this::replay);
    return System.nanoTime() - startNanos;
  }

  private List<Result> onOneCore() {
    List<Result> results = new ArrayList<>();
    List<float[]> windows = new ArrayList<>();
    double batchSeconds;
    double bagSeconds;
    try (SolveSession field = model.load(device)) {
      replay(
          conditions -> {
            windows.addAll(conditions);
            return field.forecast(conditions);
          });
      batchSeconds = SOLVES.of(i -> field.forecast(batch(windows, i % BATCHES))).medianSeconds();
      bagSeconds = REPLAYS.of(i -> replay(field)).medianSeconds();
    }
    List<Result> peaks = peaks();
    double peak = peaks.stream().mapToDouble(Result::value).max().orElseThrow();
    double gflops = flopsPerWindow() * BATCH / batchSeconds / 1e9;
    results.add(new Result(TASK, "diflo", "windows_per_s", BATCH / batchSeconds));
    results.add(new Result(TASK, "diflo", "gflops", gflops));
    results.add(new Result(TASK, "diflo", "percent_of_peak", 100 * gflops / peak));
    results.add(new Result(TASK, "diflo", "windows_per_s_from_bag", windows.size() / bagSeconds));
    List<float[]> timed = windows.subList(0, BATCHES * BATCH);
    peer.ifPresent(
        p -> results.addAll(p.solves(TASK, SolveSpeed.job(model, timed, BATCH, SOLVES))));
    results.addAll(peaks);
    return results;
  }

  private Outcome replay(Forecaster field) {
    return Replay.run(model, field.withoutPrediction(), bag, assessment -> {});
  }

  private static List<float[]> batch(List<float[]> windows, int number) {
    return windows.subList(number * BATCH, (number + 1) * BATCH);
  }

  /** Each library's peak GFLOP/s, at its fastest matrix size. */
  private List<Result> peaks() {
    double best = PRODUCT_SIZES.stream().mapToDouble(this::gflopsAt).max().orElseThrow();
    List<Result> peaks = new ArrayList<>(List.of(new Result(PEAK, "tensorflow", "gflops", best)));
    var job = new PyTorch.Products(PRODUCT_SIZES, CHAIN * PRODUCTS.timed());
    peer.ifPresent(pytorch -> peaks.addAll(pytorch.products(PEAK, job)));
    return peaks;
  }

  private double gflopsAt(int size) {
    List<float[]> rows = Collections.nCopies(size, new float[size]);
    try (GraphCall products = ProbeGraphs.products(device, size, CHAIN)) {
      double seconds = PRODUCTS.of(i -> products.run(rows)).leastSeconds();
      return 2.0 * CHAIN * size * size * size / seconds / 1e9;
    }
  }

  /** Counts only the matrix products, less the one with x₀ = 0, which could be skipped. */
  private double flopsPerWindow() {
    Recipe recipe = model.field().provenance().recipe();
    double features = model.layout().fieldFeatures();
    double targets = model.layout().targets();
    double width = recipe.mlp().width();
    double edge = width * (targets + recipe.training().objective().spareDimensions());
    double step = 2 * edge + (recipe.mlp().layers() - 1) * width * width;
    return 2 * (features * (features + width + targets) + recipe.solver().steps() * step - edge);
  }
}
