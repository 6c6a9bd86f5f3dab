package io.diflo.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.Pendulum;
import io.diflo.model.Ticks;
import io.diflo.model.signal.Series;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldsTest {
  private static final WindowSpec SPEC = WindowSpec.of(50, 0.06, 1);

  @TempDir Path folder;

  /** Each sample's value is its number, counted through all the runs. */
  private List<Series> runs(int... lengths) {
    List<Series> runs = new ArrayList<>();
    for (int run = 0; run < lengths.length; run++) {
      int first = Arrays.stream(lengths).limit(run).sum();
      runs.add(
          new Series(
              Pendulum.log(folder, run, 1),
              Ticks.of(lengths[run], tick -> first + tick),
              Set.of()));
    }
    return runs;
  }

  private static List<Integer> numbers(List<Series> runs) {
    return runs.stream()
        .flatMap(run -> run.samples().stream())
        .map(s -> (int) s.values()[0])
        .toList();
  }

  @Test
  void dealsWholeRunsOutInTurn() {
    List<Series> runs = runs(200, 200, 200, 200);
    Folds folds = Folds.of(runs, SPEC, run -> false);

    assertThat(folds.folds())
        .containsExactly(
            List.of(runs.get(0), runs.get(3)), List.of(runs.get(1)), List.of(runs.get(2)));
    assertThat(folds.without(0)).containsExactly(runs.get(1), runs.get(2));
  }

  @Test
  void cutsTwoRunsIntoThirdsWithAHorizonBetweenThem() {
    Folds folds = Folds.of(runs(600, 300), SPEC, run -> false);

    assertThat(numbers(folds.folds().get(1))).hasSize(150 + 50).startsWith(250).endsWith(799);
    assertThat(numbers(folds.all())).doesNotHaveDuplicates().hasSize(900 - 4 * SPEC.horizonTicks());
  }

  @Test
  void keepsUnequalRunsWholeIfTheyAreTooShortToCut() {
    List<Series> runs = runs(170, 170, 30);

    assertThat(Folds.of(runs, SPEC, run -> false).folds())
        .containsExactly(List.of(runs.get(0)), List.of(runs.get(1)), List.of(runs.get(2)));
  }

  @Test
  void cutsRunsInTimeIfOneWouldOutweighTheRest() {
    List<Series> runs = runs(3000, 300, 300);

    assertThat(Folds.of(runs, SPEC, run -> false).folds())
        .allSatisfy(
            fold ->
                assertThat(fold)
                    .map(Series::recording)
                    .isEqualTo(runs.stream().map(Series::recording).toList()));
  }

  @Test
  void refusesARunThatLeavesTooLittleToTrainOn() {
    assertThatThrownBy(() -> Folds.of(runs(240), SPEC, run -> false))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("run0.csv is too short to train on");
  }
}
