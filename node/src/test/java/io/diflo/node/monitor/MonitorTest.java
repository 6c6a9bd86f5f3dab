package io.diflo.node.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.msgs.Delivery;
import io.diflo.node.Rover;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitorTest {
  private static final int HISTORY_TICKS = Rover.MODEL.layout().windowSpec().historyTicks();
  private static final int FAST_TICKS = Rover.MODEL.thresholds().stop().rule().fastTicks();
  private static final double HUGE = 1e30;

  private final Simulation rover = Robot.ROVER.start(1, Rover.START_NANOS);
  private final List<Delivery> messages =
      Stream.generate(rover::step).limit(200).flatMap(List::stream).toList();

  /** Scores each window by its number, so that a batch changes nothing. */
  private static Forecaster scoring(IntToDoubleFunction score) {
    List<float[]> seen = new ArrayList<>();
    float[] target = new float[Rover.MODEL.layout().targets()];
    return conditions -> {
      List<Forecast> forecasts = new ArrayList<>();
      for (float[] condition : conditions) {
        forecasts.add(new Forecast(target, score.applyAsDouble(seen.size())));
        seen.add(condition);
      }
      return forecasts;
    };
  }

  private List<Assessment> assess(Forecaster field, int batchTicks) {
    var feeds = Rover.MODEL.layout().inputs().live();
    Monitor monitor = new Monitor(Rover.MODEL, field, feeds, Optional.empty());
    List<Assessment> ticks = new ArrayList<>();
    for (Delivery message : messages) {
      monitor.accept(message);
      if (monitor.backlog() >= batchTicks) {
        monitor.assess(ticks::add);
      }
    }
    monitor.assess(ticks::add);
    return ticks;
  }

  private static List<String> reasons(List<Assessment> ticks) {
    return ticks.stream().map(t -> t.stop().map(s -> s.reason().toString()).orElse("")).toList();
  }

  @Test
  void warmsUpForOneHistoryAndTheFastMedian() {
    List<String> reasons = reasons(assess(scoring(window -> 0), 1));
    assertThat(reasons.indexOf("")).isEqualTo(HISTORY_TICKS + FAST_TICKS - 2);
    assertThat(reasons.stream().distinct()).containsExactly("warming_up", "");
  }

  @Test
  void oneHugeScoreStopsNothing() {
    assertThat(reasons(assess(scoring(window -> window == 30 ? HUGE : 0), 1)))
        .doesNotContain("extrapolation");
  }

  @Test
  void aBurstOfHugeScoresLatchesAtTheSameTickWhateverTheBatch() {
    IntToDoubleFunction burst = window -> window >= 30 && window < 30 + FAST_TICKS ? HUGE : 0;
    List<String> single = reasons(assess(scoring(burst), 1));
    assertThat(single.indexOf("extrapolation")).isEqualTo(HISTORY_TICKS - 1 + 30 + FAST_TICKS / 2);
    assertThat(single).endsWith("extrapolation");
    assertThat(reasons(assess(scoring(burst), 64))).isEqualTo(single);
  }

  @Test
  void aStopThatCannotBeExplainedIsStillAStop() {
    Forecaster lost = scoring(window -> HUGE);
    int[] calls = {0};
    Forecaster failingLater =
        conditions -> {
          if (calls[0]++ > 0) {
            throw new IllegalStateException("no solve is left for the blame");
          }
          return lost.forecast(conditions);
        };
    List<Assessment> ticks = assess(failingLater, Integer.MAX_VALUE);
    assertThat(calls[0]).isGreaterThan(1);
    Stop stop = ticks.get(ticks.size() - 1).stop().orElseThrow();
    assertThat(stop.reason()).isEqualTo(Reason.EXTRAPOLATION);
    assertThat(stop.blame()).isEmpty();
  }

  @Test
  void eachReadingHasThePoseOfItsOwnTickThoughLaterOnesHaveArrived() {
    assertThat(assess(scoring(window -> 0), 64))
        .filteredOn(tick -> tick.reading().isPresent())
        .isNotEmpty()
        .allSatisfy(
            tick ->
                assertThat(tick.reading().flatMap(ScoredWindow::pose).map(Pose::stampNanos))
                    .contains(tick.at().stampNanos()));
  }
}
