package io.diflo.bench.robots;

import io.diflo.model.folder.Checkpoint;
import io.diflo.model.pipeline.CrossFitting;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Keeps trained fields, as finished checkpoints. A field is found again under the same data,
 * settings and training code, so a change to the residuals or the thresholds trains none anew.
 */
record FieldCache(Path folder) implements CrossFitting.Checkpoints {
  /**
   * Of {@code io.diflo.model}: all that lies between a recording's messages and a field's weights.
   */
  private static final List<String> PACKAGES =
      List.of("algebra", "signal", "window", "horizon", "flow", "trainer", "pipeline");

  /** The cache for this build's code, under {@code root}. */
  static FieldCache under(Path root) {
    try {
      Path code =
          Path.of(CrossFitting.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(code)) {
        return new FieldCache(Files.createDirectories(root.resolve(checksum(code))));
      }
      try (FileSystem jar = FileSystems.newFileSystem(code)) {
        return new FieldCache(Files.createDirectories(root.resolve(checksum(jar.getPath("/")))));
      }
    } catch (IOException | URISyntaxException e) {
      throw new BadInputException("cannot keep a cache in " + root + ": " + e, e);
    }
  }

  @Override
  public Checkpoint of(int field, Record job) {
    return Checkpoint.in(folder, job);
  }

  private static String checksum(Path classes) throws IOException {
    CRC32 checksum = new CRC32();
    for (String name : PACKAGES) {
      try (Stream<Path> files = Files.list(classes.resolve("io/diflo/model/" + name))) {
        for (Path file : files.sorted().toList()) {
          checksum.update(Files.readAllBytes(file));
        }
      }
    }
    return "code-%08x".formatted(checksum.getValue());
  }
}
