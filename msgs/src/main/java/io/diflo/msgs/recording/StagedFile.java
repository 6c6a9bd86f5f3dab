package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.ScratchFolder;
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
 * A bag file that cannot be read where it lies. Each read works on a temporary copy and then
 * deletes it, so nothing is ever written beside the original.
 */
record StagedFile(
    Path path, List<Declaration> declarations, Span span, OptionalLong cutBytes, Stager stager)
    implements DataFile {
  // No recording packs this well, and a file that does could fill the disk.
  private static final long MAX_RATIO = 1000;
  private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;

  /** Writes the readable form of a file. */
  interface Stager {
    void copyTo(Path copy) throws IOException;
  }

  /** For rosbag2's file compression. */
  static StagedFile unpacked(Path file) {
    return open(
        file,
        copy -> {
          long limit = Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * Files.size(file));
          try (InputStream in = Compression.unpackZstd(Files.newInputStream(file));
              FileChannel out =
                  FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            out.transferFrom(Channels.newChannel(in), 0, limit);
            if (in.read() >= 0) {
              throw new Limits.Exceeded("it unpacks to more than " + MAX_RATIO + " times its size");
            }
          }
        });
  }

  /** For a database whose last messages are still in the log that a killed recorder left. */
  static StagedFile withLog(Path file) {
    return open(
        file,
        copy -> {
          Files.copy(file, copy);
          Files.copy(SqliteFile.logOf(file), SqliteFile.logOf(copy));
        });
  }

  private static StagedFile open(Path file, Stager stager) {
    try (ScratchFolder folder = temporaryFolder()) {
      DataFile copy = stage(file, stager, folder);
      return new StagedFile(file, copy.declarations(), copy.span(), copy.cutBytes(), stager);
    }
  }

  @Override
  public Cursor read(Selection selection) {
    ScratchFolder folder = temporaryFolder();
    try {
      return stage(path, stager, folder).read(selection).onClose(folder::close);
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private static DataFile stage(Path file, Stager stager, ScratchFolder folder) {
    Path copy = folder.resolve("copy");
    try {
      stager.copyTo(copy);
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
    if (copy.toFile().length() == 0) {
      throw new BadInputException(
          file + " is cut off before the end of its first compressed block");
    }
    return switch (Format.of(copy)) {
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
