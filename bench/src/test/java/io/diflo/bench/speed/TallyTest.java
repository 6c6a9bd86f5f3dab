package io.diflo.bench.speed;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.bench.Result;
import io.diflo.msgs.schema.Message;
import io.diflo.node.output.Output;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TallyTest {
  private static final long MS = 1_000_000;

  private final Tally tally = new Tally();

  @Test
  void aHeartbeatAboutAnOlderStateAnswersNothing() {
    tally.sent(20, 0);
    tally.heard(status(10, ""), 1 * MS);
    assertThat(tally.isOwedVerdicts()).isTrue();
    tally.heard(status(20, ""), 3 * MS);
    tally.heard(status(20, ""), 53 * MS);
    assertThat(summary()).containsEntry("max_ms", 3.0).containsEntry("verdicts", 1.0);
  }

  @Test
  void statesThatALateNodeSkippedWaitForTheVerdictThatCoversThem() {
    tally.sent(10, 0);
    tally.sent(20, 10 * MS);
    tally.sent(30, 20 * MS);
    tally.heard(status(30, ""), 21 * MS);
    assertThat(summary()).containsEntry("p50_ms", 11.0).containsEntry("max_ms", 21.0);
  }

  @Test
  void countsEachStopOnceAndOverrunsApart() {
    var reasons = List.of("", "overrun", "overrun", "", "overrun", "clock", "clock", "overrun");
    for (int i = 0; i < reasons.size(); i++) {
      tally.sent(i, 0);
      tally.heard(status(i, reasons.get(i)), 0);
    }
    assertThat(summary())
        .containsEntry("overrun_stops", 3.0)
        .containsEntry("other_stops", 1.0)
        .containsEntry("clear_percent", 25.0);
  }

  private static Message status(long stampNanos, String reason) {
    return Message.builder(Output.STATUS.type()).stamp(stampNanos).set("reason", reason).build();
  }

  private Map<String, Double> summary() {
    return tally.summary("task").stream().collect(toMap(Result::metric, Result::value));
  }
}
