package io.diflo.model.folder;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A model on disk. Hashes chain its three files: the calibration names the manifest, which names
 * the graph. So a threshold is never applied to weights, a solver or a layout that did not make it.
 */
public final class ModelFolder {
  private static final String GRAPH = "saved_model.pb";
  private static final String MANIFEST = "model.json";
  private static final String CALIBRATION = "calibration.json";
  private static final int ID_LENGTH = 12;

  private final Path folder;

  public ModelFolder(Path folder) {
    this.folder = folder;
  }

  /**
   * Reads and verifies the model.
   *
   * @throws BadInputException if a file is missing, damaged, or from another model
   */
  public Model read() {
    Sealed<StoredManifest> manifest = readManifest();
    TrainedField field = fieldOf(manifest.content());
    StoredCalibration calibration = readSealed(CALIBRATION, StoredCalibration::typeOf).content();
    if (!calibration.modelSeal().equals(manifest.seal())) {
      throw new BadInputException(
          folder.resolve(CALIBRATION) + " belongs to another model; run 'diflo calibrate'");
    }
    return new Model(manifest.seal().substring(0, ID_LENGTH), field, calibration.restore());
  }

  /** Reads and verifies all but the calibration, which may be missing or damaged. */
  public TrainedField readField() {
    return fieldOf(readManifest().content());
  }

  /**
   * Checks that {@link #write} would go ahead, so that no training is spent in vain.
   *
   * @param replace whether a model may be replaced. Other files never are.
   */
  public void requireWritable(boolean replace) {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      List<String> names = entries.map(entry -> entry.getFileName().toString()).sorted().toList();
      for (String name : names) {
        if (!Set.of(GRAPH, MANIFEST, CALIBRATION).contains(name)) {
          throw new BadInputException(
              folder + " holds " + name + ", which is no part of a model; choose another folder");
        }
      }
      if (!names.isEmpty() && !replace) {
        throw new BadInputException(folder + " already holds a model; --force replaces it");
      }
    } catch (IOException e) {
      throw new BadInputException(folder + " exists, and is not a folder that can be read", e);
    }
  }

  /** Writes the model beside the folder, and then renames it into place. */
  public Model write(TrainedField field, Thresholds thresholds, boolean replace) {

    byte[] graph = SavedModelFile.bytes(field.graph(), field.layout());
    var manifest = Sealed.of(Format2.Manifest.of(Json.sha256(graph), field));
    var calibration = Sealed.of(Format2.CalibrationFile.of(manifest.seal(), thresholds));
    try (AtomicWrite write = new AtomicWrite(folder)) {
      Path draft = Files.createDirectory(write.draft());
      Files.write(draft.resolve(GRAPH), graph);
      Files.write(draft.resolve(MANIFEST), manifest.bytes());
      Files.write(draft.resolve(CALIBRATION), calibration.bytes());
      requireWritable(replace);
      write.commit();
    } catch (IOException e) {
      throw new BadInputException("cannot write the model to " + folder + ": " + e, e);
    }
    return read();
  }

  /** Replaces the calibration alone. */
  public Model write(Thresholds thresholds) {
    String modelSeal = readManifest().seal();
    Path file = folder.resolve(CALIBRATION);
    try {
      AtomicWrite.replace(
          file, Sealed.of(Format2.CalibrationFile.of(modelSeal, thresholds)).bytes());
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
    return read();
  }

  /** Where training for this folder keeps the progress of the field called {@code suffix}. */
  public Checkpoint checkpoint(String suffix) {
    Path absolute = folder.toAbsolutePath().normalize();
    return new Checkpoint(absolute.resolveSibling(absolute.getFileName() + ".checkpoint" + suffix));
  }

  private TrainedField fieldOf(StoredManifest manifest) {
    try {
      byte[] graph = Files.readAllBytes(folder.resolve(GRAPH));
      if (!Json.sha256(graph).equals(manifest.graphSha256())) {
        throw new BadInputException(
            folder.resolve(GRAPH) + " is damaged: its hash is not the one in " + MANIFEST);
      }
      return manifest.restore(SavedModelFile.graph(graph));
    } catch (IOException e) {
      throw unreadable(GRAPH, e);
    }
  }

  private Sealed<StoredManifest> readManifest() {
    return readSealed(MANIFEST, StoredManifest::typeOf);
  }

  private <T> Sealed<T> readSealed(String name, IntFunction<Class<? extends T>> type) {
    try {
      return Sealed.read(folder.resolve(name), type);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  private BadInputException unreadable(String name, IOException cause) {
    if (!Files.isDirectory(folder)) {
      return new BadInputException("no model at " + folder + ": no such folder", cause);
    }
    return new BadInputException(
        cause instanceof NoSuchFileException
            ? folder + " is not a whole model: it has no " + name
            : "cannot read " + folder.resolve(name) + ": " + cause,
        cause);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
