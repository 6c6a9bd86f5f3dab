package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docs/install.md offers beside the packages, which scripts/try-packages checks. */
class InstallTest {
  @TempDir Path folder;

  @Test
  void bashCompletesCommandsAndTheirOptions() throws Exception {
    Files.writeString(folder.resolve("completion"), diflo("completion").succeeded().out());
    assertThat(completionsOf("diflo wa")).isEqualTo("watch");
    assertThat(completionsOf("diflo bench speed --so")).isEqualTo("--soak");
  }

  private String completionsOf(String line) throws Exception {
    String script =
        "source ./completion; COMP_LINE=$0; COMP_WORDS=($0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " compopt() { :; }; _complete_diflo; echo ${COMPREPLY[*]}";
    return Programs.run(folder, "bash", "-c", script, line).strip();
  }

  @Test
  void theEmbeddingExampleCompilesAndStopsForAFault() throws Exception {
    Path log =
        PendulumLogs.log(
            folder.resolve("log.csv"), 20, PendulumLogs.between(10, 20, PendulumLogs.GROSS));
    String output =
        Programs.run(
            folder,
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Path.of("../examples/embedding/src/main/java/Guard.java").toAbsolutePath(),
            PendulumLogs.MODEL,
            log);
    assertThat(output)
        .containsPattern("stop: warming_up\n0\\S+ s +clear\n10\\S+ s +stop: extrapolation\n");
  }
}
