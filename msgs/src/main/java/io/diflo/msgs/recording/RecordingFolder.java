package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a bag folder from a folder of recordings. Hidden and unrelated files do not count. */
final class RecordingFolder {
  private static final Logger LOG = LoggerFactory.getLogger(RecordingFolder.class);

  /** The most that two parts of a split bag lie apart, or overlap. */
  private static final long MAX_GAP_NANOS = 5_000_000_000L;

  private final Path path;
  private final List<Path> children;

  RecordingFolder(Path path) {
    this.path = path;
    try (Stream<Path> all = Files.list(path)) {
      this.children = all.filter(child -> !name(child).matches("(\\.|~\\$).*")).sorted().toList();
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  /** The children that are recordings, or folders that directly hold a bag's files, by name. */
  List<Path> recordings() {
    return children.stream()
        .filter(
            child ->
                Files.isDirectory(child)
                    ? Files.isReadable(child) && new RecordingFolder(child).hasBagFiles()
                    : FileFormat.named(child).isPresent())
        .toList();
  }

  /** The folders that {@link #recordings} leaves out although they hold recordings. */
  List<Path> leftOut() {
    List<Path> taken = recordings();
    return children.stream()
        .filter(child -> Files.isDirectory(child) && Files.isReadable(child))
        .filter(
            child -> !taken.contains(child) && !new RecordingFolder(child).recordings().isEmpty())
        .toList();
  }

  /** This folder's data files, opened, if together they are one bag. */
  Optional<List<DataFile>> asBag() {
    if (hasMetadata() && hasBagFiles()) {
      return Optional.of(open(describedParts()));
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

  private boolean hasMetadata() {
    return children.contains(path.resolve(BagMetadata.FILE_NAME));
  }

  private boolean hasBagFiles() {
    return !bagFiles().isEmpty() || (hasMetadata() && !BagMetadata.listedFiles(path).isEmpty());
  }

  private List<Path> bagFiles() {
    return children.stream()
        .filter(
            child ->
                Files.isRegularFile(child)
                    && FileFormat.named(child).filter(FileFormat::isRosbag2).isPresent())
        .toList();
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
        opened.add(FileFormat.open(part));
      }
    }
    return opened;
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
