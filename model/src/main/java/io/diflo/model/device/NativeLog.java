package io.diflo.model.device;

import java.util.concurrent.atomic.AtomicBoolean;
import org.tensorflow.proto.ConfigProto;

/**
 * Completes {@code TF_CPP_MIN_LOG_LEVEL=3}. Whatever that says, TensorFlow 2.18 prints notices with
 * its first session and its first compilation, which would bury diflo's one-line errors.
 */
final class NativeLog {
  private static final boolean SILENCED = "3".equals(System.getenv("TF_CPP_MIN_LOG_LEVEL"));
  private static final int STDERR = 2;
  private static final int WRITE_ONLY = 1;
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private NativeLog() {}

  /** Gets the notices of a first session over with, on an empty one. */
  static void startQuietly(ConfigProto config) {
    if (SILENCED && !STARTED.getAndSet(true)) {
      quietly(() -> DeviceProbe.emptyGraph(config, 1).close());
    }
  }

  /** Runs {@code work} with standard error closed. Java's own writers wait meanwhile. */
  static void quietly(Runnable work) {
    if (!SILENCED) {
      work.run();
      return;
    }
    synchronized (System.err) {
      int original = Libc.dup(STDERR);
      int nowhere = Libc.open("/dev/null", WRITE_ONLY);
      Libc.dup2(nowhere, STDERR);
      try {
        work.run();
      } finally {
        Libc.dup2(original, STDERR);
        Libc.close(original);
        Libc.close(nowhere);
      }
    }
  }
}
