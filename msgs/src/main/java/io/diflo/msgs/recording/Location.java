package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.table.TableOptions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one recording is, with its files opened.
 *
 * @param given its file or folder, as the user wrote it
 * @param runSuffix such as {@code #2} for one of several runs in a table, and otherwise empty
 */
record Location(String given, String runSuffix, List<DataFile> files) {
  private static final Logger LOG = LoggerFactory.getLogger(Location.class);
  private static final Pattern NUMBERED_RUN = Pattern.compile("(?s)(.+)#([1-9]\\d{0,8})");

  /** The recordings in a file or a folder, or the one that {@code FILE#2} names. */
  static List<Location> find(String name, TableOptions tables, Recording.Faults faults) {
    try {
      return open(name, tables, faults);
    } catch (BadInputException e) {
      faults.accept(name, e);
      return List.of();
    }
  }

  private static List<Location> open(String name, TableOptions tables, Recording.Faults faults) {
    if (!exists(name)) {
      throw new BadInputException("cannot read " + name + ": no such file or folder");
    }
    Matcher run = NUMBERED_RUN.matcher(name);
    if (!new File(name).exists() && run.matches()) {
      List<Location> runs = inFile(run.group(1), tables);
      int number = Integer.parseInt(run.group(2));
      if (number > runs.size()) {
        throw new BadInputException(name + ": the file has only " + runs.size() + " run(s)");
      }
      return List.of(runs.get(number - 1));
    }
    if (Files.isDirectory(Path.of(name))) {
      return inFolder(name, tables, faults);
    }
    List<Location> runs = inFile(name, tables);
    if (runs.size() > 1) {
      LOG.info("{}: its time restarts, so it is read as {} runs", name, runs.size());
    }
    return runs;
  }

  static boolean exists(String name) {
    Matcher run = NUMBERED_RUN.matcher(name);
    return new File(name).exists() || (run.matches() && new File(run.group(1)).isFile());
  }

  String name() {
    return given + runSuffix;
  }

  Path path() {
    return Path.of(given);
  }

  private static List<Location> inFile(String name, TableOptions tables) {
    List<DataFile> runs = FileFormat.open(Path.of(name), tables);
    return IntStream.range(0, runs.size())
        .mapToObj(
            i -> new Location(name, runs.size() == 1 ? "" : "#" + (i + 1), List.of(runs.get(i))))
        .toList();
  }

  private static List<Location> inFolder(
      String name, TableOptions tables, Recording.Faults faults) {
    RecordingFolder folder = new RecordingFolder(Path.of(name), tables);
    Optional<List<DataFile>> parts = folder.asRecording();
    List<Path> children = folder.recordings();
    List<Path> deeper = folder.leftOut();
    if (parts.isEmpty() && children.isEmpty()) {
      if (!deeper.isEmpty()) {
        throw new BadInputException(
            name
                + " holds no recordings of its own; name a folder in it, such as "
                + deeper.get(0));
      }
      // Opening a foreign file refuses it, with its format and a way to convert it.
      children = folder.textFiles().isEmpty() ? folder.foreignFiles() : folder.textFiles();
      if (children.isEmpty()) {
        throw new BadInputException(
            name
                + " holds no recordings: no bag folder, and no .mcap, .db3, .bag, .csv, .tsv or .txt file");
      }
    } else if (parts.isEmpty()) {
      folder
          .foreignFiles()
          .forEach(file -> LOG.warn("Leaving out {}, which needs converting", file));
    }
    deeper.forEach(child -> LOG.warn("Leaving out the recordings in {}; name it too", child));
    return parts.isPresent()
        ? List.of(new Location(name, "", parts.get()))
        : children.stream()
            .flatMap(child -> find(child.toString(), tables, faults).stream())
            .toList();
  }
}
