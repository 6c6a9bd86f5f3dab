package io.diflo.node.dds;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds a Cyclone DDS library whose structures this package knows. */
final class LibraryFile {
  static final String ADVICE =
      "run scripts/provide-dds, or `sudo apt install libddsc0debian` (libddsc0t64 on Ubuntu"
          + " 24.04), or source a ROS 2 setup that has ros-$ROS_DISTRO-cyclonedds";

  /** Debian's name, then everyone else's. */
  private static final List<String> NAMES = List.of("libddsc.so.0debian", "libddsc.so.0");

  /** The library has no call that tells its version, but those names link to a file that does. */
  private static final String KNOWN_VERSIONS = "libddsc.so.0.10.";

  private LibraryFile() {}

  /**
   * The folders of {@code LD_LIBRARY_PATH}, then the system's. scripts/provide-dds looks there too.
   */
  static List<Path> folders(String ldLibraryPath, String javaArchitecture) {
    String multiarch =
        switch (javaArchitecture) {
          case "amd64" -> "x86_64-linux-gnu";
          case "aarch64" -> "aarch64-linux-gnu";
          default ->
              throw new BadInputException(
                  "ROS 2 topics need Linux on x86-64 or arm64, not " + javaArchitecture);
        };
    Stream<String> system =
        Stream.of(
            "/usr/local/lib/" + multiarch,
            "/usr/local/lib",
            "/usr/local/lib64",
            "/usr/lib/" + multiarch,
            "/usr/lib64",
            "/usr/lib");
    return Stream.concat(Arrays.stream(ldLibraryPath.split(":")), system)
        .filter(folder -> !folder.isEmpty())
        .map(Path::of)
        .toList();
  }

  /** The real path of the first library of a known version. */
  static Path find(List<Path> folders) {
    List<Path> libraries =
        folders.stream()
            .flatMap(folder -> NAMES.stream().map(folder::resolve))
            .filter(Files::isRegularFile)
            .map(LibraryFile::followLinks)
            .toList();
    if (libraries.isEmpty()) {
      throw new BadInputException("Cyclone DDS 0.10 is not installed: " + ADVICE);
    }
    return libraries.stream()
        .filter(library -> library.getFileName().toString().startsWith(KNOWN_VERSIONS))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException(libraries.get(0) + " is not Cyclone DDS 0.10: " + ADVICE));
  }

  private static Path followLinks(Path library) {
    try {
      return library.toRealPath();
    } catch (IOException e) {
      throw new BadInputException("cannot read " + library, e);
    }
  }
}
