package io.diflo.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import io.diflo.msgs.recording.BagWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A bag that appears whole or not at all, and replaces nothing. A path that ends in {@code .mcap}
 * becomes that bare file, and any other a bag folder.
 */
final class OutputBag implements AutoCloseable {
  private final Path path;
  private final AtomicWrite write;
  private final BagWriter writer;

  OutputBag(Path path) {
    this.path = path;
    try {
      requireVacant();
      write = new AtomicWrite(path);
      writer = isBareFile() ? BagWriter.createFile(write.draft()) : BagWriter.create(write.draft());
      write.discardOnExit();
    } catch (IOException e) {
      throw new BadInputException("cannot write " + path + ": is its folder writable?", e);
    }
  }

  void write(Delivery delivery) {
    writer.write(delivery);
  }

  /** Gives the bag its name. */
  void commit() {
    writer.close();
    try {
      requireVacant();
      write.commit();
    } catch (IOException e) {
      throw new BadInputException("cannot write " + path + ": " + e, e);
    }
  }

  @Override
  public void close() {
    try (write) {
      writer.close();
    }
  }

  private void requireVacant() throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS) && !isEmptyBagFolder()) {
      throw new BadInputException(path + " already exists; choose another name or remove it");
    }
  }

  private boolean isBareFile() {
    return path.toString().endsWith(".mcap");
  }

  private boolean isEmptyBagFolder() throws IOException {
    if (isBareFile() || !Files.isDirectory(path, NOFOLLOW_LINKS)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }
}
