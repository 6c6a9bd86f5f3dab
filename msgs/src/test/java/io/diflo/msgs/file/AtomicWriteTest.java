package io.diflo.msgs.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicWriteTest {
  @TempDir Path folder;

  @Test
  void leavesTheOldFileAndNoTraceWithoutACommit() throws IOException {
    Path file = Files.writeString(folder.resolve("scores.csv"), "old");
    try (AtomicWrite write = new AtomicWrite(file)) {
      Files.writeString(write.draft(), "new");
    }
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("scores.csv");
  }

  @Test
  void replacesAWholeFolderBehindALink() throws IOException {
    Path model = Files.createDirectory(folder.resolve("model"));
    Files.writeString(model.resolve("old"), "");
    Path link = Files.createSymbolicLink(folder.resolve("link"), model);
    try (AtomicWrite write = new AtomicWrite(link)) {
      Files.writeString(Files.createDirectory(write.draft()).resolve("new"), "");
      write.commit();
    }
    assertThat(link).isSymbolicLink();
    assertThat(model.toFile().list()).containsExactly("new");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("model", "link");
  }

  @Test
  void createsMissingFoldersEvenOnAnInterruptedThread() throws IOException {
    Path file = folder.resolve("a/b/checkpoint");
    Thread.currentThread().interrupt();
    try {
      AtomicWrite.replace(file, new byte[] {1});
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(file).hasBinaryContent(new byte[] {1});
  }

  @Test
  void neverReplacesAFolderWithAFile() throws IOException {
    Path kept = Files.writeString(Files.createDirectory(folder.resolve("runs")).resolve("a"), "a");
    assertThatIOException()
        .isThrownBy(() -> AtomicWrite.replace(folder.resolve("runs"), new byte[0]));
    assertThat(kept).hasContent("a");
  }
}
