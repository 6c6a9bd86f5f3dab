package io.diflo.model.folder;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
  private static final String PREVIOUS_CALIBRATION = "calibration.previous.json";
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
    return readWith(CALIBRATION);
  }

  /** Whether this is a model's folder, whole or not, and no recording. */
  public boolean exists() {
    return Stream.of(GRAPH, MANIFEST).map(folder::resolve).anyMatch(Files::exists);
  }

  /** Reads and verifies all but the calibration, which may be missing or damaged. */
  public Recalibration beginRecalibration() {
    Sealed<StoredManifest> manifest = readManifest();
    return new Recalibration(manifest.seal(), fieldOf(manifest.content()));
  }

  /** A model on its way to a new calibration, which is for the weights that were read alone. */
  public final class Recalibration {
    private final String modelSeal;
    private final TrainedField field;

    private Recalibration(String modelSeal, TrainedField field) {
      this.modelSeal = modelSeal;
      this.field = field;
    }

    public TrainedField field() {
      return field;
    }

    /** The model as it stands, unless its calibration cannot be used. */
    public Optional<Model> model() {
      try {
        return Optional.of(read());
      } catch (BadInputException damaged) {
        return Optional.empty();
      }
    }

    /**
     * Replaces the calibration, and keeps a sound one for {@link #rollBack}.
     *
     * @throws BadInputException if the folder holds another model by now
     */
    public Model commit(Thresholds thresholds) {
      byte[] calibration = Sealed.of(Format2.CalibrationFile.of(modelSeal, thresholds)).bytes();
      boolean keepOld = model().isPresent();
      if (!readManifest().seal().equals(modelSeal)) {
        throw new BadInputException(
            "the model in " + folder + " was replaced during the calibration; nothing was saved");
      }
      return replaceCalibration(calibration, keepOld);
    }
  }

  /**
   * Swaps the calibration and the one before it.
   *
   * @throws BadInputException if there is none
   */
  public Model rollBack() {
    Path previous = folder.resolve(PREVIOUS_CALIBRATION);
    boolean keepOld = beginRecalibration().model().isPresent();
    if (!Files.exists(previous)) {
      throw new BadInputException(folder + " has no earlier calibration to go back to");
    }
    readWith(PREVIOUS_CALIBRATION);
    try {
      return replaceCalibration(Files.readAllBytes(previous), keepOld);
    } catch (IOException e) {
      throw unreadable(PREVIOUS_CALIBRATION, e);
    }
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
        if (!Set.of(GRAPH, MANIFEST, CALIBRATION, PREVIOUS_CALIBRATION).contains(name)) {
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

  /** Where training for this folder keeps the progress of the field called {@code suffix}. */
  public Checkpoint checkpoint(String suffix) {
    Path absolute = folder.toAbsolutePath().normalize();
    return new Checkpoint(absolute.resolveSibling(absolute.getFileName() + ".checkpoint" + suffix));
  }

  private Model readWith(String calibrationName) {
    Sealed<StoredManifest> manifest = readManifest();
    TrainedField field = fieldOf(manifest.content());
    Sealed<StoredCalibration> calibration = readSealed(calibrationName, StoredCalibration::typeOf);
    if (!calibration.content().modelSeal().equals(manifest.seal())) {
      throw new BadInputException(
          folder.resolve(calibrationName) + " belongs to another model; run 'diflo calibrate'");
    }
    return new Model(
        calibration.seal().substring(0, ID_LENGTH), field, calibration.content().restore());
  }

  private Model replaceCalibration(byte[] calibration, boolean keepOld) {
    Path file = folder.resolve(CALIBRATION);
    try {
      if (keepOld) {
        AtomicWrite.replace(folder.resolve(PREVIOUS_CALIBRATION), Files.readAllBytes(file));
      }
      AtomicWrite.replace(file, calibration);
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
    return read();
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
