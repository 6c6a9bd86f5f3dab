package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.recording.table.TopicTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a folder that is one recording from a folder of recordings. Hidden and unrelated files do
 * not count.
 */
final class RecordingFolder {
  private static final Logger LOG = LoggerFactory.getLogger(RecordingFolder.class);

  /** The most that two parts of a split bag lie apart, or overlap. */
  private static final long MAX_GAP_NANOS = 5_000_000_000L;

  private final Path path;
  private final TableOptions tableOptions;
  private final List<Path> children;

  RecordingFolder(Path path, TableOptions tableOptions) {
    this.tableOptions = tableOptions;
    this.path = path;
    try (Stream<Path> all = Files.list(path)) {
      this.children = all.filter(child -> !name(child).matches("(\\.|~\\$).*")).sorted().toList();
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  /** The files and folders in it that are recordings, by name. */
  List<Path> recordings() {
    return children.stream()
        .filter(
            child ->
                Files.isDirectory(child)
                    ? Files.isReadable(child)
                        && new RecordingFolder(child, tableOptions).isRecording()
                    : FileFormat.named(child).isPresent())
        .toList();
  }

  /** Files that may be tables or notes, and so count only in a folder with no other recordings. */
  List<Path> textFiles() {
    return files(file -> name(file).matches("(?i)(?!readme|licen[cs]e).*\\.(txt|dat|log)(\\.gz)?"));
  }

  /** Files that are named like logs in a format that diflo does not read. */
  List<Path> foreignFiles() {
    return files(ForeignFormat::hasExtension);
  }

  /** The folders that {@link #recordings} leaves out although they hold recordings. */
  List<Path> leftOut() {
    List<Path> taken = recordings();
    return children.stream()
        .filter(child -> Files.isDirectory(child) && Files.isReadable(child))
        .filter(
            child ->
                !taken.contains(child)
                    && !new RecordingFolder(child, tableOptions).recordings().isEmpty())
        .toList();
  }

  /** This folder's data files, opened, if together they are one recording. */
  Optional<List<DataFile>> asRecording() {
    if (hasMetadata() && hasBagFiles()) {
      return Optional.of(open(describedParts()));
    }
    if (hasTableForEachTopic() && tables().equals(recordings())) {
      LOG.info("Reading the {} tables in {} as the topics of one recording", tables().size(), path);
      return Optional.of(TopicTables.open(tables(), tableOptions));
    }
    List<Path> files = bagFiles();
    if (files.isEmpty() || !files.equals(recordings())) {
      return Optional.empty();
    }
    if (files.size() == 1) {
      return Optional.of(open(files));
    }
    return numberedParts(files).map(RecordingFolder::open).filter(RecordingFolder::followEachOther);
  }

  private boolean isRecording() {
    return hasBagFiles() || hasTableForEachTopic();
  }

  private boolean hasTableForEachTopic() {
    try {
      return TopicTables.areOneRecording(tables(), tableOptions);
    } catch (BadInputException unreadable) {
      return false; // Opening that table by itself reports why.
    }
  }

  private List<Path> tables() {
    return files(file -> FileFormat.named(file).filter(FileFormat::isTable).isPresent());
  }

  private List<Path> files(Predicate<Path> wanted) {
    return children.stream().filter(Files::isRegularFile).filter(wanted).toList();
  }

  private boolean hasMetadata() {
    return children.contains(path.resolve(BagMetadata.FILE_NAME));
  }

  private boolean hasBagFiles() {
    return !bagFiles().isEmpty() || (hasMetadata() && !BagMetadata.listedFiles(path).isEmpty());
  }

  private List<Path> bagFiles() {
    return files(file -> FileFormat.named(file).filter(FileFormat::isRosbag2).isPresent());
  }

  private List<Path> describedParts() {
    List<String> listed = BagMetadata.listedFiles(path);
    List<Path> present =
        listed.stream().flatMap(n -> children.stream().filter(c -> name(c).equals(n))).toList();
    if (present.isEmpty()) {
      if (bagFiles().isEmpty()) {
        throw new BadInputException(
            path + " lacks " + listed.get(0) + ", which its metadata.yaml lists");
      }
      return bagFiles(); // They were renamed or unpacked.
    }
    if (present.size() < listed.size()) {
      LOG.warn(
          "{} has only {} of the {} files that its metadata.yaml lists",
          path,
          present.size(),
          listed.size());
    }
    return present;
  }

  /** The files in order, if they are named as rosbag2 names parts: x_0.mcap, x_1.mcap and so on. */
  private Optional<List<Path>> numberedParts(List<Path> files) {
    String first = name(files.get(0));
    int number = first.lastIndexOf("_0.");
    if (number < 0) {
      return Optional.empty();
    }
    List<Path> parts =
        IntStream.range(0, files.size())
            .mapToObj(
                i -> path.resolve(first.substring(0, number + 1) + i + first.substring(number + 2)))
            .toList();
    return Optional.of(parts).filter(files::containsAll);
  }

  /** Separate runs can be called run_0 and run_1 too, but one does not start as the other ends. */
  private static boolean followEachOther(List<DataFile> parts) {
    List<TimeSpan> spans =
        parts.stream().map(DataFile::span).filter(span -> !span.isEmpty()).toList();
    return IntStream.range(1, spans.size())
        .allMatch(
            i ->
                spans.get(i).firstNanos() > spans.get(i - 1).firstNanos()
                    && Math.abs(spans.get(i).firstNanos() - spans.get(i - 1).lastNanos())
                        <= MAX_GAP_NANOS);
  }

  private static List<DataFile> open(List<Path> parts) {
    List<DataFile> opened = new ArrayList<>();
    for (Path part : parts) {
      if (!opened.isEmpty() && part.toFile().length() == 0) {
        LOG.warn("Skipping {}: it is empty, as when a recorder is killed", part);
      } else {
        opened.addAll(FileFormat.open(part, TableOptions.NONE));
      }
    }
    return opened;
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
