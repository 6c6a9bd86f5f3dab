package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpeedCommandTest {
  @Test
  void aSoakGetsAVerdictForEveryTickFromAnotherProcessAndThenEndsIt() throws IOException {
    var before = ProcessHandle.current().children().toList();
    Map<String, Double> soak = new HashMap<>();
    diflo("bench", "speed", "--soak", "--seconds=1", "--json")
        .json()
        .get("results")
        .forEach(result -> soak.put(result.get("metric").asText(), result.get("value").asDouble()));

    assertThat(soak).containsEntry("verdicts", 100.0).containsKey("overrun_stops");
    assertThat(soak.get("p50_ms")).isPositive().isLessThanOrEqualTo(soak.get("p99_ms"));
    assertThat(soak.get("rss_mb_peak")).isGreaterThan(50);
    assertThat(soak.get("cpu_percent")).isPositive();
    assertThat(soak.get("start_to_heartbeat_s"))
        .isPositive()
        .isLessThan(soak.get("start_to_score_s"));
    assertThat(ProcessHandle.current().children().toList()).allMatch(before::contains);
  }

  @Test
  void refusesWhatItWouldOtherwiseIgnore() {
    diflo("bench", "speed", "--model=m", "--soak").refused("--model times one solve");
    diflo("bench", "speed", "--only=solve", "--soak").refused("--only chooses parts");
    diflo("bench", "speed", "--only=solve", "--transport=x").refused("for a running node");
    diflo("bench", "speed", "--seconds=NaN").refused("from 1 to 86400");
  }
}
