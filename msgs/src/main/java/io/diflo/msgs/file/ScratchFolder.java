package io.diflo.msgs.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A hidden temporary folder, which is deleted with its contents on closing. */
public final class ScratchFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);

  private final Path folder;

  /** Creates a folder with a fresh name in {@code parent}. */
  public ScratchFolder(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, ".diflo-");
  }

  public Path resolve(String name) {
    return folder.resolve(name);
  }

  /** Deletes what it holds now even if the process ends without closing it, as on Ctrl-C. */
  public void deleteOnExit() throws IOException {
    parentsFirst(folder).forEach(path -> path.toFile().deleteOnExit());
  }

  /** A folder that cannot be deleted gets a warning: the work that needed it is done. */
  @Override
  public void close() {
    try {
      List<Path> paths = parentsFirst(folder);
      for (int i = paths.size() - 1; i >= 0; i--) {
        Files.delete(paths.get(i));
      }
    } catch (IOException e) {
      LOG.warn("Cannot delete the temporary folder {}: {}", folder, e.toString());
    }
  }

  /** The path and everything under it. */
  static List<Path> parentsFirst(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.toList();
    }
  }
}
