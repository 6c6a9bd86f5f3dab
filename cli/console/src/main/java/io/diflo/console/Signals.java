package io.diflo.console;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets work end in order on SIGINT or SIGTERM. */
public final class Signals {
  private static final int PATIENCE_SECONDS = 3;

  private Signals() {}

  /** Runs {@code work}. A signal interrupts it, and the process waits a little for it to return. */
  public static void interrupt(Runnable work) {
    Thread worker = Thread.currentThread();
    CountDownLatch ended = new CountDownLatch(1);
    Runnable hook =
        () -> {
          try {
            if (ended.getCount() > 0) {
              worker.interrupt();
              ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook, "diflo-shutdown"));
    try {
      work.run();
    } finally {
      ended.countDown();
    }
  }
}
