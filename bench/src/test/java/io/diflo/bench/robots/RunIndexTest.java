package io.diflo.bench.robots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunIndexTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file,fault,onset_s\nnormal/a.csv,,\ntune/b.csv,slip,1.5\n",
        "\ufeffFile;Fault;Onset_S\r\nnormal\\a.csv;;\r\n;;\r\n\r\ntune\\b.csv;slip;1,5\r\n",
        "Runs, of Monday\n\nonset_s\tnote\tfile\tfault\n\tfine\t./normal/a.csv\n1.5E+00\t\ttune/b.csv\tslip"
      })
  void readsTheSameRunsHoweverTheFileWasSaved(String text) throws IOException {
    List<RunIndex.Row> rows = RunIndex.read(Files.writeString(folder.resolve("runs.csv"), text));

    assertThat(rows).extracting(RunIndex.Row::file).containsExactly("normal/a.csv", "tune/b.csv");
    assertThat(rows.get(1).fault()).isEqualTo("slip");
    assertThat(rows.get(1).onsetSeconds()).isEqualTo(1.5);
  }

  @Test
  void aQuoteThatSwallowsTheFileIsNamed() throws IOException {
    String text = "file,fault,onset_s\ntune/a.csv,\"slip,1\n" + "normal/b.csv,,\n".repeat(5_000);
    Path index = Files.writeString(folder.resolve("runs.csv"), text);

    assertThatThrownBy(() -> RunIndex.read(index))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is a quote left open?");
  }
}
