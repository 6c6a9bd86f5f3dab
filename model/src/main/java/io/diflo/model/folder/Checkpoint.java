package io.diflo.model.folder;

import io.diflo.model.trainer.Snapshot;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The latest snapshot of a training job, from which the same job goes on after a kill. */
public final class Checkpoint {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpoint.class);

  private record Stored(String job, Snapshot snapshot) {}

  private final Path file;

  Checkpoint(Path file) {
    this.file = file;
  }

  /** The checkpoint of {@code job} in a folder that many jobs share. */
  public static Checkpoint in(Path folder, Record job) {
    return new Checkpoint(folder.resolve(Json.sha256(Json.write(job)) + ".checkpoint"));
  }

  /**
   * Where {@code job} stands. A snapshot of any other job is no use to it.
   *
   * @param job a record of all that the weights depend on
   */
  public Snapshot resume(Record job) {
    if (!Files.exists(file)) {
      return Snapshot.START;
    }
    try {
      Stored stored = Sealed.<Stored>read(file, format -> Stored.class).content();
      if (stored.job().equals(Json.sha256(Json.write(job)))) {
        LOG.info("Resuming after step {} from {}", stored.snapshot().step(), file);
        return stored.snapshot();
      }
      LOG.info("Starting afresh: {} is from other recordings or settings", file);
      return Snapshot.START;
    } catch (IOException | BadInputException e) {
      throw new BadInputException("cannot resume from " + file + "; move it to start afresh", e);
    }
  }

  public void save(Record job, Snapshot snapshot) {
    Stored stored = new Stored(Json.sha256(Json.write(job)), snapshot);
    try {
      AtomicWrite.replace(file, Sealed.of(stored).bytes());
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }

  public void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("Cannot delete {}: {}", file, e.toString());
    }
  }
}
