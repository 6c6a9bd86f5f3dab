package io.diflo.node.monitor;

import static io.diflo.node.TrainedRover.FAST_TICKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.anyList;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.diflo.calibration.RiskMeter;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.msgs.Delivery;
import io.diflo.node.TrainedRover;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitorTest {
  private static final int HISTORY_TICKS = TrainedRover.MODEL.layout().windowSpec().historyTicks();
  private static final double HUGE = 1e30;

  private final Simulation rover = Robot.ROVER.start(1, TrainedRover.START_NANOS);
  private final List<Delivery> messages =
      Stream.generate(rover::step).limit(200).flatMap(List::stream).toList();

  /** Scores each window by its number, so that a batch changes nothing. */
  private static Forecaster scoring(IntToDoubleFunction score) {
    List<float[]> seen = new ArrayList<>();
    return conditions -> {
      List<Forecast> forecasts = new ArrayList<>();
      for (float[] condition : conditions) {
        forecasts.add(TrainedRover.forecast(score.applyAsDouble(seen.size())));
        seen.add(condition);
      }
      return forecasts;
    };
  }

  private static Monitor monitor(Forecaster field) {
    return new Monitor(
        TrainedRover.MODEL, field, TrainedRover.MODEL.layout().inputs().live(), Optional.empty());
  }

  private List<Assessment> assess(Forecaster field, int batchTicks) {
    Monitor monitor = monitor(field);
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
  void warmsUpForOneHistoryAndTheShortestStatistic() {
    int shortestTicks = new RiskMeter(TrainedRover.MODEL.thresholds().stop()).scoresToFirstRisk();
    List<String> reasons = reasons(assess(scoring(window -> 0), 1));
    assertThat(reasons.indexOf("")).isEqualTo(HISTORY_TICKS + shortestTicks - 2);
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
  void aCallerThatNeverAsksForTheBlameGetsItWithTheNextTick() {
    List<Stop> stops =
        assess(scoring(window -> HUGE), 1).stream()
            .flatMap(tick -> tick.stop().stream())
            .filter(stop -> stop.reason().latches())
            .toList();

    assertThat(stops.get(0).blame()).isEmpty();
    assertThat(stops.get(1).blame()).isNotEmpty();
  }

  @Test
  void aStopThatCannotBeExplainedIsStillAStop() {
    Forecaster field = mock(Forecaster.class);
    when(field.forecast(anyList()))
        .thenAnswer(delegatesTo(scoring(window -> HUGE)))
        .thenThrow(new IllegalStateException("no solve is left for the blame"));
    Model model = TrainedRover.withoutResiduals();
    Monitor monitor = new Monitor(model, field, model.layout().inputs().live(), Optional.empty());
    messages.forEach(monitor::accept);
    monitor.assess(tick -> {});

    assertThat(monitor.explain()).isTrue();

    Stop stop = monitor.stop().orElseThrow();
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
                assertThat(
                        tick.reading()
                            .flatMap(ScoredWindow::odometry)
                            .map(StampedOdometry::stampNanos))
                    .contains(tick.at().stampNanos()));
  }
}
