package io.diflo.node.dds;

import com.sun.jna.Callback;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Moves Cyclone's diagnostics from standard error into the log. Cyclone repeats itself for every
 * packet that it cannot send or parse, so only the first of each kind is a warning.
 */
final class CycloneLog implements Callback {
  private static final Logger LOG = LoggerFactory.getLogger(CycloneLog.class);

  // Offsets into dds_log_data_t.
  private static final int FILE = 8;
  private static final int LINE = 16;
  private static final int MESSAGE = 32;

  /** Cyclone keeps a bare pointer to the sink, so it must never be collected. */
  private static final CycloneLog SINK = new CycloneLog();

  private static final ThreadLocal<@Nullable List<String>> COLLECTOR = new ThreadLocal<>();

  /** The places in Cyclone's source that have already logged. */
  private final Set<String> heard = ConcurrentHashMap.newKeySet();

  private CycloneLog() {}

  static void install() {
    Ddsc.dds_set_log_sink(SINK, null);
  }

  /**
   * Makes a call whose failure Cyclone explains only in its log. What it says on this thread goes
   * into {@code complaints}, and is logged only if the call succeeds.
   */
  static int explain(IntSupplier call, List<String> complaints) {
    COLLECTOR.set(complaints);
    try {
      int result = call.getAsInt();
      if (result >= 0) {
        complaints.forEach(complaint -> LOG.warn("Cyclone DDS: {}", complaint));
      }
      return result;
    } finally {
      COLLECTOR.remove();
    }
  }

  /** Runs on whichever thread logs, Cyclone's own included. */
  public void callback(@Nullable Pointer argument, Pointer entry) {
    String message = entry.getPointer(MESSAGE).getString(0).strip();
    List<String> complaints = COLLECTOR.get();
    if (complaints != null) {
      complaints.add(message);
      return;
    }
    boolean first = heard.add(entry.getPointer(FILE).getString(0) + ":" + entry.getInt(LINE));
    LOG.atLevel(first ? Level.WARN : Level.DEBUG).log("Cyclone DDS: {}", message);
  }
}
