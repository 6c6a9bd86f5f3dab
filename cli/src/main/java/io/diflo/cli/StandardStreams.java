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

  /** Starts each line of the log with the time. It must come before the first logger is made. */
  static void timestampLog() {
    System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
    System.setProperty("org.slf4j.simpleLogger.dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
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
