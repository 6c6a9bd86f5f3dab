package io.diflo.node.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file of lines that is only appended to. A full {@code events.jsonl} becomes {@code
 * events.1.jsonl}, and so on, until the oldest is dropped. The JDK's FileHandler rotates too, but
 * it neither syncs nor reopens a file that failed.
 */
record RotatingFile(Path folder, String stem, String extension, long maxBytes, int oldFiles) {
  /** Returns once the lines are on the disk. */
  void append(String lines) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectory(folder);
    }
    if (Files.exists(file(0)) && Files.size(file(0)) >= maxBytes) {
      rotate();
    }
    try (RandomAccessFile file = new RandomAccessFile(file(0).toFile(), "rwd")) {
      // A full disk or a power cut can leave half a line, which must not spoil the next.
      file.seek(Math.max(0, file.length() - 1));
      boolean torn = file.length() > 0 && file.read() != '\n';
      file.write(((torn ? "\n" : "") + lines).getBytes(UTF_8));
    }
  }

  private void rotate() throws IOException {
    for (int age = oldFiles - 1; age >= 0; age--) {
      if (Files.exists(file(age))) {
        Files.move(file(age), file(age + 1), REPLACE_EXISTING);
      }
    }
  }

  private Path file(int age) {
    return folder.resolve(stem + (age == 0 ? "" : "." + age) + extension);
  }

  @Override
  public String toString() {
    return file(0).toString();
  }
}
