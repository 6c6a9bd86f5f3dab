package io.diflo.msgs.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kinds of file that hold recordings. */
enum Format {
  MCAP("\u0089MCAP0\r\n", ".mcap"),
  SQLITE("SQLite format 3\0", ".db3"),
  ZSTD("(\u00b5/\u00fd", ".mcap.zstd", ".db3.zstd"),
  ROS1("#ROSBAG", ".bag", ".bag.active"),
  GZIP_TABLE("\u001f\u008b", ".csv.gz", ".tsv.gz"),
  /** Text has no signature, so this comes last and takes what is left. */
  TABLE("", ".csv", ".tsv");

  private static final Logger LOG = LoggerFactory.getLogger(Format.class);
  private static final int LONGEST_SIGNATURE = 16;

  @SuppressWarnings("ImmutableEnumChecker") // Never handed out.
  private final byte[] signature;

  private final String extensions;

  Format(String signature, String... extensions) {
    this.signature = signature.getBytes(ISO_8859_1);
    this.extensions = Stream.of(extensions).map(Pattern::quote).collect(Collectors.joining("|"));
  }

  /** What the file's name claims. This decides which of a folder's files are recordings. */
  static Optional<Format> named(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(f -> name.matches(".*(" + f.extensions + ")")).findFirst();
  }

  /** What the file's first bytes show. This decides how it is read. */
  static Format of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(LONGEST_SIGNATURE);
      if (start.length == 0) {
        throw new BadInputException(file + " is empty");
      }
      return Stream.of(values()).filter(f -> f.isStartOf(start)).findFirst().orElseThrow();
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
  }

  static DataFile open(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          file + " is not a regular file; a recording is read more than once, so save it first");
    }
    DataFile opened = read(file);
    opened.cutBytes().ifPresent(bytes -> warnOfCut(opened, bytes));
    return opened;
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

  private static DataFile read(Path file) {
    return switch (of(file)) {
      case MCAP -> McapIndex.open(file, file);
      case SQLITE ->
          SqliteFile.hasLog(file) ? StagedFile.withLog(file) : SqliteFile.open(file, file);
      case ZSTD -> StagedFile.unpacked(file);
      case ROS1 -> Ros1Bag.open(file);
      case GZIP_TABLE, TABLE -> {
        if (named(file).filter(named -> named.isRosbag2() || named == ROS1).isPresent()) {
          throw new BadInputException(
              file + " is not a bag: it starts as neither MCAP, SQLite nor ROS 1");
        }
        yield CsvFile.open(file);
      }
    };
  }

  boolean isRosbag2() {
    return this == MCAP || this == SQLITE || this == ZSTD;
  }

  byte[] signature() {
    return signature.clone();
  }

  boolean isStartOf(byte[] bytes) {
    int length = signature.length;
    return bytes.length >= length && Arrays.equals(bytes, 0, length, signature, 0, length);
  }
}
