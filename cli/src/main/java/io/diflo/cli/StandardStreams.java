package io.diflo.cli;

import io.diflo.console.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What holds for the output and the log of every command. */
final class StandardStreams {
  private StandardStreams() {}

  /** The log quotes names and cells from users' files, which must not drive the terminal. */
  static void keepLogPrintable() {
    System.setErr(
        new PrintStream(System.err, true) {
          @Override
          public void println(String line) {
            super.println(Text.printable(line));
          }
        });
  }

  /** Whether a file lacks some of the results. A pipe's reader may leave early, as head does. */
  static boolean isOutputLost() {
    try {
      return System.out.checkError()
          && Files.readSymbolicLink(Path.of("/proc/self/fd/1")).isAbsolute();
    } catch (IOException e) {
      return true;
    }
  }
}
