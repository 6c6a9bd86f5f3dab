package io.diflo.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * For commands whose normal end is a signal. A shutdown hook would leave the exit status at 128
 * plus the signal's number, which {@code ros2 launch} reports as a death.
 */
final class CleanShutdown {
  private static final Map<String, Integer> SIGNALS = Map.of("HUP", 1, "INT", 2, "TERM", 15);
  private static final int KILLED_BY_SIGNAL = 128;
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private CleanShutdown() {}

  /**
   * Runs {@code work}, which a signal interrupts, so that the command ends with its own status. If
   * that takes over 3 s, the process ends with the signal's.
   */
  static void run(Runnable work) {
    Thread worker = Thread.currentThread();
    AtomicBoolean signalled = new AtomicBoolean();
    SIGNALS.forEach(
        (name, number) ->
            handle(
                name,
                () -> {
                  // A terminal and a launcher may both send one. The second must not cut the last
                  // stop short.
                  if (!signalled.getAndSet(true)) {
                    worker.interrupt();
                    exitLater(KILLED_BY_SIGNAL + number);
                  }
                }));
    work.run();
  }

  /** A handler has a daemon thread of its own, so this wait holds up no exit. */
  private static void exitLater(int status) {
    try {
      Thread.sleep(PATIENCE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().exit(status);
  }

  /**
   * By reflection: Java has no other API for this, and javac's warning about it cannot be
   * suppressed.
   */
  private static void handle(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java cannot handle SIG" + name, e);
    }
  }
}
