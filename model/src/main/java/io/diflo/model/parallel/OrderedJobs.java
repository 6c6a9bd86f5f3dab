package io.diflo.model.parallel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Does one job for each item on several threads, and hands the results over in the items' order.
 */
public record OrderedJobs(int threads) {
  /** Results wait behind a slow job, and this bounds how many. */
  private static final int JOBS_PER_THREAD = 4;

  /** What a job may need: a bag's chunks, a batch of windows, and its waiting results. */
  private static final long HEAP_BYTES_PER_THREAD = 64L << 20;

  /** One thread for each core, as far as the heap allows. */
  public static OrderedJobs onEveryCore() {
    Runtime runtime = Runtime.getRuntime();
    long affordable = Math.max(1, runtime.maxMemory() / HEAP_BYTES_PER_THREAD);
    return new OrderedJobs((int) Math.min(runtime.availableProcessors(), affordable));
  }

  /** {@code sink} runs on the caller's thread. What a job throws is thrown here, in its turn. */
  public <T, R> void run(List<T> items, Function<T, R> job, Consumer<R> sink) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Queue<CompletableFuture<R>> started = new ArrayDeque<>();
      for (T item : items) {
        if (started.size() == JOBS_PER_THREAD * threads) {
          sink.accept(await(started.remove()));
        }
        started.add(CompletableFuture.supplyAsync(() -> job.apply(item), pool));
      }
      while (!started.isEmpty()) {
        sink.accept(await(started.remove()));
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** The results of {@code job}, in the items' order. */
  public <T, R> List<R> map(List<T> items, Function<T, R> job) {
    List<R> results = new ArrayList<>();
    run(items, job, results::add);
    return results;
  }

  /** Does two jobs of different kinds, side by side if there are threads for that. */
  public <A, B, R> R both(Supplier<A> first, Supplier<B> second, BiFunction<A, B, R> combiner) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      CompletableFuture<A> a = CompletableFuture.supplyAsync(first, pool);
      CompletableFuture<B> b = CompletableFuture.supplyAsync(second, pool);
      return combiner.apply(await(a), await(b));
    } finally {
      pool.shutdownNow();
    }
  }

  /** An error such as running out of memory must reach the caller as itself. */
  private static <R> R await(CompletableFuture<R> result) {
    try {
      return result.join();
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    }
  }
}
