package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.ScratchFolder;
import io.diflo.msgs.recording.mcap.McapIndex;
import io.diflo.msgs.recording.sqlite.SqliteFile;
import io.diflo.msgs.recording.storage.Compression;
import io.diflo.msgs.recording.storage.Cursor;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.ReadLimits;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.OptionalLong;

/**
 * A bag file that cannot be read in place. Each read works on a temporary copy and then deletes it,
 * so nothing is ever written beside the original.
 */
record TemporaryCopy(
    Path path, List<Declaration> declarations, TimeSpan span, OptionalLong cutBytes, Copier copier)
    implements DataFile {
  // No recording packs this well, and a file that does could fill the disk.
  private static final long MAX_RATIO = 1000;
  private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;

  /** Writes the readable form of a file. */
  interface Copier {
    void copyTo(Path copy) throws IOException;
  }

  /** For rosbag2's file compression. */
  static TemporaryCopy unpacked(Path file) {
    return open(
        file,
        copy -> {
          long limit = Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * Files.size(file));
          try (InputStream in = Compression.unpackZstd(Files.newInputStream(file));
              FileChannel out =
                  FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            out.transferFrom(Channels.newChannel(in), 0, limit);
            if (in.read() >= 0) {
              throw new ReadLimits.Exceeded(
                  "it unpacks to more than " + MAX_RATIO + " times its size");
            }
          }
        });
  }

  /** For a database whose last messages are still in the log that a killed recorder left. */
  static TemporaryCopy withLog(Path file) {
    return open(
        file,
        copy -> {
          Files.copy(file, copy);
          Files.copy(SqliteFile.logOf(file), SqliteFile.logOf(copy));
        });
  }

  private static TemporaryCopy open(Path file, Copier copier) {
    try (ScratchFolder folder = temporaryFolder()) {
      DataFile copy = openCopy(file, copier, folder);
      return new TemporaryCopy(file, copy.declarations(), copy.span(), copy.cutBytes(), copier);
    }
  }

  @Override
  public Cursor read(Selection selection) {
    ScratchFolder folder = temporaryFolder();
    try {
      return openCopy(path, copier, folder).read(selection).onClose(folder::close);
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private static DataFile openCopy(Path file, Copier copier, ScratchFolder folder) {
    Path copy = folder.resolve("copy");
    try {
      copier.copyTo(copy);
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
    if (copy.toFile().length() == 0) {
      throw new BadInputException(
          file + " is cut off before the end of its first compressed block");
    }
    return switch (FileFormat.of(copy)) {
      case MCAP -> McapIndex.open(file, copy);
      case SQLITE -> SqliteFile.open(file, copy);
      default -> throw new BadInputException(file + " holds neither an MCAP nor an SQLite bag");
    };
  }

  private static ScratchFolder temporaryFolder() {
    try {
      return new ScratchFolder(Path.of(System.getProperty("java.io.tmpdir")));
    } catch (IOException e) {
      throw new BadInputException("cannot create a temporary folder: " + e.getMessage(), e);
    }
  }
}
