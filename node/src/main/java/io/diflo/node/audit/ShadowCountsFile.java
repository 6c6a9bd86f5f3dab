package io.diflo.node.audit;

import io.diflo.model.folder.Model;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the counts of shadow mode over restarts, since a trial lasts a week and a robot is
 * switched off each night. They start afresh with another model or calibration.
 */
public final class ShadowCountsFile implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ShadowCountsFile.class);

  /** A new calibration keeps the model's id, and changes the limits. */
  record Trial(String modelId, List<Double> limits) {}

  record Stored(Trial trial, StopCounts counts) {}

  private final Path file;
  private final Trial trial;
  private final BackgroundWriter writer = new BackgroundWriter("diflo-counts");

  public ShadowCountsFile(Path folder, Model model) {
    file = folder.resolve("shadow.json");
    var thresholds = model.thresholds().stop().thresholds();
    trial = new Trial(model.id(), thresholds.stream().flatMap(t -> t.limits().stream()).toList());
  }

  /** What earlier runs of this trial counted. */
  public StopCounts restore() {
    if (Files.notExists(file)) {
      return StopCounts.NONE;
    }
    try {
      Stored stored = AuditJson.MAPPER.readValue(file.toFile(), Stored.class);
      if (stored != null && trial.equals(stored.trial()) && stored.counts() != null) {
        return stored.counts();
      }
      LOG.info("Counting afresh: {} is of another model or calibration", file);
    } catch (IOException e) {
      LOG.warn("Counting afresh: {} cannot be read", file);
    }
    return StopCounts.NONE;
  }

  /** Returns at once. */
  public void save(StopCounts counts) {
    writer.offer(() -> write(counts));
  }

  private void write(StopCounts counts) {
    try {
      AtomicWrite.replace(file, AuditJson.MAPPER.writeValueAsBytes(new Stored(trial, counts)));
    } catch (IOException e) {
      LOG.warn("Cannot write {}: {}", file, e.toString());
    }
  }

  @Override
  public void close() {
    writer.close();
  }
}
