package io.diflo.node.audit;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's audit trail, as JSON Lines. Any thread may add to it, and none waits for the disk. */
public final class EventLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final long FILE_BYTES = 10_000_000;
  private static final int OLD_FILES = 4;

  /** Of fixed width, so that times sort as text. */
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** Each line stands alone, since its start may have been rotated away. */
  record Line(
      String time,
      String event,
      String modelId,
      boolean shadow,
      @JsonUnwrapped @JsonIgnoreProperties("kind") AuditEvent fields) {}

  private final RotatingFile file;
  private final String modelId;
  private final boolean shadow;
  private final InstantSource clock;
  private final BackgroundWriter writer = new BackgroundWriter("diflo-events");
  private final AtomicLong skipped = new AtomicLong();

  /** Belongs to the writer's thread. */
  private boolean failing;

  /** Appends to {@code events.jsonl} in {@code folder}, whose parent must exist. */
  public EventLog(Path folder, String modelId, boolean shadow, InstantSource clock) {
    file = new RotatingFile(folder, "events", ".jsonl", FILE_BYTES, OLD_FILES);
    this.modelId = modelId;
    this.shadow = shadow;
    this.clock = clock;
  }

  public void add(AuditEvent event) {
    add(event, clock.instant());
  }

  /** Adds an event that happened a moment ago. */
  public void add(AuditEvent event, Instant time) {
    long missing = skipped.getAndSet(0);
    if (!writer.offer(() -> write(event, time, missing))) {
      skipped.addAndGet(missing + 1);
    }
  }

  /** Counts an event that is left out, so that the log shows the hole. */
  public void skip() {
    skipped.incrementAndGet();
  }

  private void write(AuditEvent event, Instant time, long missing) {
    try {
      String hole = missing == 0 ? "" : line(new AuditEvent.Skipped(missing), time);
      file.append(hole + line(event, time));
      failing = false;
    } catch (IOException e) {
      skipped.addAndGet(missing + 1);
      if (!failing) {
        LOG.warn("Cannot write the event log {}: {}", file, e.toString());
      }
      failing = true;
    }
  }

  private String line(AuditEvent event, Instant time) throws IOException {
    var line = new Line(TIME.format(time), event.kind(), modelId, shadow, event);
    return AuditJson.MAPPER.writeValueAsString(line) + "\n";
  }

  @Override
  public void close() {
    writer.close();
  }
}
