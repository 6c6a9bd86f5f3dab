package io.diflo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class StandardStreamsTest {
  @TempDir Path folder;

  @Test
  void aFullDiskIsAFailure() throws Exception {
    Process echo = echo("1", Redirect.to(new File("/dev/full")));

    assertThat(errorsOf(echo)).contains("is the disk full?").hasLineCount(1);
    assertThat(echo.waitFor()).isEqualTo(Diflo.BAD_INPUT);
  }

  @Test
  void aReaderThatLeavesEarlyIsNone() throws Exception {
    Process echo = echo("1", Redirect.PIPE);
    echo.getInputStream().close();

    assertThat(errorsOf(echo)).isEmpty();
    assertThat(echo.waitFor()).isZero();
  }

  @Test
  void aCellInAWarningStaysText() throws Exception {
    assertThat(errorsOf(echo("a\u001b[2Jb", Redirect.DISCARD))).contains("'a [2Jb'");
  }

  private Process echo(String cell, Redirect output) throws IOException {
    Path log = Files.writeString(folder.resolve("log.csv"), "time,x\n0,0\n0.1," + cell + "\n");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classpath = System.getProperty("java.class.path");
    return new ProcessBuilder(
            java, "-cp", classpath, Diflo.class.getName(), "echo", log.toString(), "/rows")
        .redirectOutput(output)
        .start();
  }

  private static String errorsOf(Process process) throws IOException {
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }
}
