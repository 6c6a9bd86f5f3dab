package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryFileTest {
  @TempDir Path root;

  @Test
  void looksOnTheLibraryPathBeforeTheSystemFoldersOfThisArchitecture() {
    assertThat(LibraryFile.folders("/first::/second", "aarch64"))
        .startsWith(Path.of("/first"), Path.of("/second"))
        .contains(Path.of("/usr/lib/aarch64-linux-gnu"))
        .doesNotContain(Path.of("/usr/lib/x86_64-linux-gnu"));
  }

  @Test
  void refusesAnArchitectureWhoseStructuresDiffer() {
    assertThatThrownBy(() -> LibraryFile.folders("", "arm"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("x86-64 or arm64");
  }

  @Test
  void passesOverAnOldLibraryForAKnownOne() throws IOException {
    Path old = install("libddsc.so.0", "0.8.2");
    Path known = install("libddsc.so.0debian", "0.10.4");

    assertThat(LibraryFile.find(List.of(old, known))).hasFileName("libddsc.so.0.10.4");
  }

  @Test
  void refusesAnUnknownVersionByName() throws IOException {
    Path old = install("libddsc.so.0", "0.8.2");

    assertThatThrownBy(() -> LibraryFile.find(List.of(old)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("libddsc.so.0.8.2 is not Cyclone DDS 0.10");
  }

  @Test
  void saysInOneLineHowToInstallAMissingLibrary() {
    assertThatThrownBy(() -> LibraryFile.find(List.of(root)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("apt install libddsc0debian")
        .hasMessageNotContaining("\n");
  }

  private Path install(String name, String version) throws IOException {
    Path folder = Files.createDirectory(root.resolve(version));
    Path file = Files.createFile(folder.resolve("libddsc.so." + version));
    Files.createSymbolicLink(folder.resolve(name), file.getFileName());
    return folder;
  }
}
