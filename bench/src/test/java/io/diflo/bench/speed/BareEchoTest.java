package io.diflo.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.bench.Result;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BareEchoTest {
  /** The measurement ends only once a status has come with the last state's stamp. */
  @Test
  void answersFromAnotherProcessWhichThenEnds() {
    var before = ProcessHandle.current().children().toList();

    List<Result> results = NodeSpeed.bareEcho("latency", 100, Duration.ofMillis(200));

    assertThat(results).extracting(Result::method).containsOnly("bare_echo");
    assertThat(results).extracting(Result::metric).containsExactly("p50_ms", "p99_ms", "max_ms");
    assertThat(results.get(0).value()).isPositive();
    assertThat(ProcessHandle.current().children().toList()).allMatch(before::contains);
  }
}
