package io.diflo.node.audit;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A thread for writes that may block, with a bounded queue that never blocks whoever fills it. */
public final class BackgroundWriter implements AutoCloseable {
  private static final int MAX_WAITING = 1000;
  private static final long CLOSE_MILLIS = 1000;

  private final ExecutorService executor;

  public BackgroundWriter(String threadName) {
    executor =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            task -> {
              Thread thread = new Thread(task, threadName);
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Returns false, and drops the write, if too many wait or this is closed. */
  public boolean offer(Runnable write) {
    try {
      executor.execute(write);
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  /** Gives the waiting writes a second. */
  @Override
  public void close() {
    executor.shutdown();
    try {
      executor.awaitTermination(CLOSE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
