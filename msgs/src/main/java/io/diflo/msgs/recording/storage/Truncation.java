package io.diflo.msgs.recording.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the end of the valid data in a file that a killed recorder or a power loss truncated. */
public final class Truncation {
  private static final int SECTOR_BYTES = 512;
  private static final int STEP_BYTES = 1 << 16;

  private Truncation() {}

  /** Reads records. */
  public interface Parser {
    void run() throws IOException;
  }

  /** Runs {@code parser} up to its first read error, and tells whether there was one. */
  public static boolean isMetBy(Parser parser) throws ReadLimits.Exceeded {
    try {
      parser.run();
      return false;
    } catch (ReadLimits.Exceeded e) {
      throw e;
    } catch (IOException e) {
      return true;
    }
  }

  /**
   * The length of a file, less the zeros that stand for sectors which never reached the disk. They
   * would otherwise be read as the end of the last message.
   */
  public static long writtenBytes(Path file) throws IOException {
    long size = Files.size(file);
    for (long end = size; end > 0; end -= STEP_BYTES) {
      long start = Math.max(0, end - STEP_BYTES);
      try (ByteReader in = ByteReader.open(file, start, end - start)) {
        byte[] bytes = in.bytes(end - start);
        for (int i = bytes.length; i > 0; i--) {
          if (bytes[i - 1] != 0) {
            return size - (start + i) < SECTOR_BYTES ? size : start + i;
          }
        }
      }
    }
    return 0;
  }
}
