package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.mcap.McapIndex;
import io.diflo.msgs.recording.ros1.Ros1Bag;
import io.diflo.msgs.recording.sqlite.SqliteFile;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Signature;
import io.diflo.msgs.recording.table.CsvFile;
import io.diflo.msgs.recording.table.TableOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kinds of file that hold recordings. */
enum FileFormat {
  MCAP(Signature.MCAP, ".mcap"),
  SQLITE(new Signature("SQLite format 3\0"), ".db3"),
  ZSTD(Signature.ZSTD, ".mcap.zstd", ".db3.zstd"),
  ROS1(new Signature("#ROSBAG"), ".bag", ".bag.active"),
  GZIP_TABLE(Signature.GZIP, ".csv.gz", ".tsv.gz"),
  /** Text has no signature, so this comes last and takes what is left. */
  TABLE(new Signature(""), ".csv", ".tsv");

  private static final Logger LOG = LoggerFactory.getLogger(FileFormat.class);
  private static final int LONGEST_SIGNATURE = 16;

  @SuppressWarnings("ImmutableEnumChecker") // A record of one string.
  private final Signature signature;

  private final String extensions;

  FileFormat(Signature signature, String... extensions) {
    this.signature = signature;
    this.extensions = Stream.of(extensions).map(Pattern::quote).collect(Collectors.joining("|"));
  }

  /** What the file's name claims. This decides which of a folder's files are recordings. */
  static Optional<FileFormat> named(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(f -> name.matches(".*(" + f.extensions + ")")).findFirst();
  }

  /** What the file's first bytes show. This decides how it is read. */
  static FileFormat of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(LONGEST_SIGNATURE);
      if (start.length == 0) {
        throw new BadInputException(file + " is empty");
      }
      Optional<ForeignFormat> foreign = ForeignFormat.startingWith(start);
      if (foreign.isPresent()) {
        throw foreign.get().refusal(file);
      }
      return Stream.of(values())
          .filter(f -> f.signature.isStartOf(start))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
  }

  /** The runs in the file: one, unless it is a table whose time restarts. */
  static List<DataFile> open(Path file, TableOptions tables) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          file + " is not a regular file; a recording is read more than once, so save it first");
    }
    List<DataFile> runs = read(file, tables);
    runs.forEach(run -> run.cutBytes().ifPresent(bytes -> warnOfCut(run, bytes)));
    return runs;
  }

  private static void warnOfCut(DataFile file, long bytes) {
    String kept =
        file.span().isEmpty()
            ? "no message in it is whole"
            : String.format(
                Locale.ROOT, "its first %.3f s are read", file.span().lengthNanos() / 1e9);
    LOG.warn(
        "{} is cut off, as when a recorder is killed: {}, and what came later is lost (its last {} bytes are incomplete)",
        file.path(),
        kept,
        bytes);
  }

  private static List<DataFile> read(Path file, TableOptions tables) {
    return switch (of(file)) {
      case MCAP -> List.of(McapIndex.open(file, file));
      case SQLITE ->
          List.of(
              SqliteFile.hasLog(file) ? TemporaryCopy.withLog(file) : SqliteFile.open(file, file));
      case ZSTD -> List.of(TemporaryCopy.unpacked(file));
      case ROS1 -> List.of(Ros1Bag.open(file));
      case GZIP_TABLE, TABLE -> {
        if (named(file).filter(named -> !named.isTable()).isPresent()) {
          throw new BadInputException(
              file + " is not a bag: it starts as neither MCAP, SQLite nor ROS 1");
        }
        yield List.copyOf(CsvFile.open(file, tables));
      }
    };
  }

  boolean isTable() {
    return this == TABLE || this == GZIP_TABLE;
  }

  boolean isRosbag2() {
    return this == MCAP || this == SQLITE || this == ZSTD;
  }
}
