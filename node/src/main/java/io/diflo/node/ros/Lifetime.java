package io.diflo.node.ros;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Keeps one thread from freeing a transport's native objects while another is using them. */
public final class Lifetime {
  /** A native wait sees neither an interrupt nor a close, so none lasts longer than this. */
  private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** Users share the read lock, and so never wait for each other. Only closing writes. */
  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  private boolean closed;

  /** Runs native calls, or throws {@link IllegalStateException} if it is too late for them. */
  public <T> T whileOpen(Supplier<T> calls) {
    lock.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("the transport is closed");
      }
      return calls.get();
    } finally {
      lock.readLock().unlock();
    }
  }

  /**
   * Repeats a short native wait until it succeeds, the timeout passes or the thread is interrupted.
   *
   * @param wait blocks for at most the nanoseconds it is given, and says whether it succeeded
   */
  public void await(Duration timeout, LongPredicate wait) {
    long timeoutNanos = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    long startNanos = System.nanoTime();
    long leftNanos = timeoutNanos;
    do {
      long nanos = Math.min(leftNanos, LONGEST_WAIT_NANOS);
      if (whileOpen(() -> wait.test(nanos))) {
        return;
      }
      leftNanos = timeoutNanos - (System.nanoTime() - startNanos);
    } while (leftNanos > 0 && !Thread.currentThread().isInterrupted());
  }

  /**
   * Waits for the calls in progress. When it returns, no thread is in one or can start one.
   *
   * @return false if it had ended before
   */
  public boolean end() {
    lock.writeLock().lock();
    try {
      boolean wasOpen = !closed;
      closed = true;
      return wasOpen;
    } finally {
      lock.writeLock().unlock();
    }
  }
}
