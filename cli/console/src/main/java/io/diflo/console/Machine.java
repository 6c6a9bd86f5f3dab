package io.diflo.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Names the hardware, without which a timing means nothing. */
public final class Machine {
  private Machine() {}

  public static String describe() {
    try {
      String processor =
          Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
              .filter(line -> line.startsWith("model name"))
              .map(line -> line.substring(line.indexOf(':') + 1).strip())
              .findFirst()
              .orElse(System.getProperty("os.arch"));
      return "%s, %d core(s), Java %s"
          .formatted(
              processor, Runtime.getRuntime().availableProcessors(), Runtime.version().feature());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
