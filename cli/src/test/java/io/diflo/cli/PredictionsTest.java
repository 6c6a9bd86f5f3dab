package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictionsTest {
  @TempDir Path folder;

  private List<String[]> rows(Path csv) {
    return new CsvParser(new CsvParserSettings()).parseAll(csv.toFile());
  }

  @Test
  void eachRowHasABandAndWhatThenHappenedUntilTheDataEnds() {
    Path run = PendulumLogs.noisyLog(folder.resolve("run.csv"), 30, PendulumLogs.HEALTHY);
    Path csv = folder.resolve("predictions.csv");

    diflo("replay", PendulumLogs.MODEL, run, "--predictions", csv).succeeded();

    List<String[]> rows = rows(csv);
    assertThat(rows.remove(0))
        .containsExactly(
            "recording", "time", "channel", "ahead_s", "predicted", "low", "high", "actual");
    assertThat(rows.get(0)[2]).isEqualTo(PendulumLogs.ANGLE);
    int known = 0;
    int held = 0;
    for (String[] row : rows) {
      double seconds = Double.parseDouble(row[1]) + Double.parseDouble(row[3]);
      double low = Double.parseDouble(row[5]);
      double high = Double.parseDouble(row[6]);
      assertThat(Double.parseDouble(row[4])).isBetween(low, high);
      assertThat(row[7] == null).as("past the end").isEqualTo(seconds > 29.96);
      if (row[7] != null) {
        double actual = Double.parseDouble(row[7]);
        assertThat(actual)
            .isCloseTo(row[2].equals("rate") ? Math.cos(seconds) : Math.sin(seconds), within(0.1));
        known++;
        held += actual >= low && actual <= high ? 1 : 0;
      }
    }
    assertThat((double) held / known).isBetween(0.85, 0.95);
  }
}
