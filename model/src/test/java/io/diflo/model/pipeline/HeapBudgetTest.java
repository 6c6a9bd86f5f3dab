package io.diflo.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.Pendulum;
import io.diflo.model.config.Proposal;
import io.diflo.model.config.Setup;
import io.diflo.model.signal.Series;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapBudgetTest {
  private static final long MEBIBYTE = 1 << 20;

  @TempDir Path folder;

  @Test
  void refusesRunsThatDoNotFitTogetherAndNamesAHeapInWhichTheyDo() {
    List<Recording> runs = List.of(Pendulum.log(folder, 1, 20), Pendulum.log(folder, 2, 20));
    Setup setup = Setup.of(Proposal.of(runs).config(), runs);
    long heapBytes = 0;
    while (budget(setup, heapBytes).maxTicks() < 30 * setup.windowSpec().rateHz()) {
      heapBytes += 1024;
    }
    HeapBudget forThirtySeconds = budget(setup, heapBytes);

    assertThat(forThirtySeconds.modelsAtATime(read(runs.subList(0, 1), setup, forThirtySeconds)))
        .isOne();
    assertThatThrownBy(() -> read(runs, setup, forThirtySeconds))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("40 s of", "do not fit", "DIFLO_JAVA_OPTS=-Xmx")
        .satisfies(
            refusal -> {
              long advised = Long.parseLong(refusal.getMessage().replaceAll(".*-Xmx|m,.*", ""));
              assertThat(read(runs, setup, budget(setup, advised * MEBIBYTE))).hasSize(2);
            });
  }

  private static HeapBudget budget(Setup setup, long heapBytes) {
    return new HeapBudget(heapBytes, setup.inputs().channels().size(), setup.windowSpec());
  }

  private static List<Series> read(List<Recording> runs, Setup setup, HeapBudget budget) {
    return NormalRuns.read(runs, setup.inputs(), setup.windowSpec(), budget);
  }
}
