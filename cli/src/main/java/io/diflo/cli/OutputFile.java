package io.diflo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A text file that appears whole or not at all. It replaces only an earlier file of its own kind,
 * so that a slip such as {@code --scores *.csv} cannot cost a recording.
 */
final class OutputFile implements AutoCloseable {
  private final Path file;
  private final AtomicWrite write;
  private final Writer writer;

  /** {@code opening} is the text with which every file of this kind begins. */
  OutputFile(Path file, String opening) {
    this.file = file;
    try {
      if (Files.exists(file) && !isEmptyOrBeginsWith(opening.getBytes(UTF_8))) {
        throw new BadInputException(file + " exists and is not diflo's to replace");
      }
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        throw new NoSuchFileException(folder.toString());
      }
      write = new AtomicWrite(file);
      writer = Files.newBufferedWriter(write.draft());
      write.discardOnExit();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot write " + file + ": is its folder there, and writable?", e);
    }
  }

  Writer writer() {
    return writer;
  }

  /** Puts what was written in the file's place. */
  void commit() {
    try {
      writer.close();
      write.commit();
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }

  @Override
  public void close() {
    try (write) {
      writer.close();
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }

  private boolean isEmptyOrBeginsWith(byte[] opening) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(opening.length);
      return start.length == 0 || Arrays.equals(start, opening);
    }
  }
}
