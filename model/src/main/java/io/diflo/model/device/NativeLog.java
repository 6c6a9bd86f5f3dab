package io.diflo.model.device;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tensorflow.proto.ConfigProto;

/**
 * Suppresses the notices that TensorFlow 2.18 prints at its first session despite {@code
 * TF_CPP_MIN_LOG_LEVEL=3}. They would bury diflo's one-line errors.
 */
final class NativeLog {
  private static final boolean SILENCED = "3".equals(System.getenv("TF_CPP_MIN_LOG_LEVEL"));
  private static final int STDERR = 2;
  private static final int WRITE_ONLY = 1;

  /** The first session with a GPU has notices of its own. */
  private static final Set<Integer> STARTED_GPU_COUNTS = ConcurrentHashMap.newKeySet();

  private NativeLog() {}

  /** Opens an empty session with its notices suppressed, so that later sessions print none. */
  static void startQuietly(ConfigProto config) {
    if (SILENCED && STARTED_GPU_COUNTS.add(config.getDeviceCountOrThrow("GPU"))) {
      quietly(
          () -> {
            try (GraphCall empty = ProbeGraphs.emptyGraph(config, 1)) {
              empty.run(List.of(new float[1]));
            }
          });
    }
  }

  /** Runs {@code work} with standard error sent to /dev/null. Java's own writers wait meanwhile. */
  private static void quietly(Runnable work) {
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
