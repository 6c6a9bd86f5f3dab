package io.diflo.node.monitor;

import io.diflo.calibration.ConformalScores;
import io.diflo.calibration.RiskMeter;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.horizon.Blame;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Resampler;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.Window;
import io.diflo.msgs.Delivery;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * Turns messages into verdicts: windowing, scoring, then the stop rule. A recording and a live
 * robot both go through this class, so a replay shows what the robot would have done.
 *
 * <p>It has no clock, thread or socket, and is for one thread. {@link #accept} only queues ticks,
 * and {@link #assess} scores them in one batch: the node calls it after every message, a replay
 * after many.
 */
public final class Monitor {
  private record Pending(Tick tick, Optional<Window> window, Optional<Pose> pose) {}

  private final FeatureLayout layout;
  private final Forecaster forecaster;
  private final Resampler resampler;
  private final Poses poses;
  private final ConformalScores normalScores;
  private final RiskMeter riskMeter;
  private final Blame blame;
  private final StopLogic logic;
  private final List<Pending> pending = new ArrayList<>();

  /**
   * A monitor that holds the stop until it has earned the all-clear.
   *
   * @param forecaster the model's field, from {@link Model#load}
   * @param feeds from the model's inputs, live or in a recording
   * @param latch a stop that an earlier run left behind
   */
  public Monitor(Model model, Forecaster forecaster, List<Feed> feeds, Optional<Stop> latch) {
    this.layout = model.layout();
    this.forecaster = forecaster;
    History history = new History(layout);
    poses = new Poses(layout, feeds);
    resampler =
        new Resampler(
            feeds,
            layout.windowSpec().periodNanos(),
            tick -> pending.add(new Pending(tick, history.add(tick), poses.at(tick))));
    normalScores = new ConformalScores(model.thresholds().scores());
    riskMeter = new RiskMeter(model.thresholds().stop());
    blame = new Blame(layout, model.field().gaussian(), forecaster);
    logic = new StopLogic(latch, model.thresholds().stop().rule().slowTicks());
  }

  /** Takes the next message, in the order received. */
  public void accept(Delivery delivery) {
    poses.accept(delivery);
    resampler.accept(delivery);
  }

  /** Lets time pass on the clock of {@link Delivery#receivedNanos}, so that silence is noticed. */
  public void advanceTo(long receivedNanos) {
    resampler.advanceTo(receivedNanos);
  }

  /** Stops the robot for a fault of the clock that only the caller can see, and starts afresh. */
  public void restart(long receivedNanos, String detail) {
    resampler.restart(receivedNanos, detail);
  }

  /** How many ticks wait for {@link #assess}. */
  public int backlog() {
    return pending.size();
  }

  /** Scores the waiting ticks, and hands over an assessment of each, in order. */
  public void assess(Consumer<Assessment> listener) {
    List<Pending> batch = List.copyOf(pending);
    pending.clear();
    Iterator<Forecast> forecasts = forecast(batch).iterator();
    for (Pending next : batch) {
      Optional<ScoredWindow> reading = Optional.empty();
      if (next.tick() instanceof Tick.Gap gap) {
        riskMeter.interrupt();
        logic.gap(gap);
      } else if (next.window().isPresent() && forecasts.hasNext()) {
        reading = judge(next.window().get(), forecasts.next(), next.pose());
      }
      listener.accept(new Assessment(next.tick().at(), logic.stop(), reading));
    }
  }

  /** The verdict on all that has been assessed: empty for the all-clear. */
  public Optional<Stop> stop() {
    return logic.stop();
  }

  /** Releases a latched stop if its cause has gone. Otherwise returns what stands in the way. */
  public Optional<Stop> reset() {
    return logic.reset();
  }

  /** Whether an extrapolation stop is latched, and nothing else is wrong. */
  public boolean isOnlyExtrapolating() {
    return logic.isOnlyExtrapolating();
  }

  /** Latches an {@code internal_error} stop. */
  public void fail(String detail) {
    riskMeter.interrupt();
    logic.failure(detail);
  }

  /** One forecast for each window, or none if the model fails. */
  private List<Forecast> forecast(List<Pending> batch) {
    List<float[]> conditions =
        batch.stream().flatMap(next -> next.window().stream()).map(Window::condition).toList();
    try {
      List<Forecast> forecasts = conditions.isEmpty() ? List.of() : forecaster.forecast(conditions);
      if (forecasts.size() == conditions.size()) {
        return forecasts;
      }
      fail(
          "the model gave "
              + forecasts.size()
              + " forecasts for "
              + conditions.size()
              + " windows");
    } catch (RuntimeException e) {
      fail("the model failed: " + e);
    }
    return List.of();
  }

  private Optional<ScoredWindow> judge(Window window, Forecast forecast, Optional<Pose> pose) {
    if (!forecast.isFinite()) {
      fail("the model's output is not finite");
      return Optional.empty();
    }
    OptionalDouble risk = riskMeter.add(forecast.score());
    risk.ifPresent(value -> logic.risk(value, () -> blame(window)));
    return Optional.of(
        new ScoredWindow(
            window.sample().values(),
            layout.horizon(window, forecast.target()),
            forecast.score(),
            normalScores.pValue(forecast.score()),
            risk,
            pose));
  }

  /** A stop that cannot be explained is still a stop. */
  private List<String> blame(Window window) {
    try {
      return blame.of(window);
    } catch (RuntimeException e) {
      return List.of();
    }
  }
}
