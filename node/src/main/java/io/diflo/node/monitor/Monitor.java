package io.diflo.node.monitor;

import io.diflo.calibration.ConformalScores;
import io.diflo.calibration.Risk;
import io.diflo.calibration.RiskMeter;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Resampler;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.Window;
import io.diflo.msgs.Delivery;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Turns messages into verdicts: it resamples, windows and scores them, and feeds the {@link
 * StopPolicy}. A recording and a live robot both go through this class, so a replay shows what the
 * robot would have done.
 *
 * <p>It has no clock, thread or socket, and is for one thread. {@link #accept} only queues ticks,
 * and {@link #assess} scores them in one batch: the node calls it after every message, a replay
 * after many.
 */
public final class Monitor {
  private record Pending(Tick tick, Optional<Window> window, Optional<StampedOdometry> odometry) {}

  /** A stamped topic's delay, and the shortest timeout of its channels. */
  private record TopicTiming(StampDelayCheck delay, long timeoutNanos) {}

  private final Model model;
  private final FeatureLayout layout;
  private final Forecaster forecaster;
  private final Set<String> topics;
  private final Map<String, TopicTiming> timings = new TreeMap<>();
  private final Resampler resampler;
  private final OdometryBuffer odometry;
  private final ConformalScores normalScores;
  private final RiskMeter riskMeter;
  private final CautionMeter cautionMeter;
  private final Explainer explainer;
  private final StopPolicy policy;
  private final List<Pending> pending = new ArrayList<>();

  /** The blame of the present stop, until it has been asked for. */
  private Optional<Supplier<List<String>>> unexplained = Optional.empty();

  /** A monitor with the default limits. */
  public Monitor(Model model, Forecaster forecaster, List<Feed> feeds, Optional<Stop> latch) {
    this(model, forecaster, feeds, latch, StopPolicy.Limits.DEFAULT);
  }

  /**
   * A monitor that holds the stop until it has earned the all-clear.
   *
   * @param forecaster the model's field, from {@link Model#load}
   * @param feeds from the model's inputs, live or in a recording
   * @param latch a stop that an earlier run left behind
   */
  public Monitor(
      Model model,
      Forecaster forecaster,
      List<Feed> feeds,
      Optional<Stop> latch,
      StopPolicy.Limits limits) {
    this.model = model;
    this.layout = model.layout();
    this.forecaster = forecaster;
    topics = Inputs.topicNames(feeds);
    for (Feed feed : feeds) {
      if (feed.topic().stamped()) {
        timings.merge(
            feed.topic().name(),
            new TopicTiming(new StampDelayCheck(feed.topic().name()), feed.timeoutNanos()),
            (a, b) -> a.timeoutNanos() <= b.timeoutNanos() ? a : b);
      }
    }
    UnaryOperator<Tick> filter = layout.tickFilter();
    History history = new History(layout);
    odometry = new OdometryBuffer(layout, feeds);
    resampler =
        new Resampler(
            feeds,
            layout.windowSpec().periodNanos(),
            resampled -> {
              Tick tick = filter.apply(resampled);
              pending.add(new Pending(tick, history.add(tick), odometry.at(tick)));
            });
    normalScores = new ConformalScores(model.thresholds().scores());
    riskMeter = new RiskMeter(model.thresholds().stop());
    double rateHz = layout.windowSpec().rateHz();
    cautionMeter = new CautionMeter(rateHz);
    explainer = new Explainer(model, forecaster);
    int ticksWithoutWindow = layout.windowSpec().historyTicks() - 1;
    var evidence =
        new StopPolicy.EvidenceTicks(
            ticksWithoutWindow + riskMeter.scoresToFirstRisk(),
            ticksWithoutWindow + riskMeter.scoresToComplete(),
            (int) Math.ceil(StopPolicy.CALM_SECONDS * rateHz));
    policy = new StopPolicy(limits, evidence, latch);
  }

  /**
   * Takes the next message, in the order received. Its stamp must keep up with its receive time.
   */
  public void accept(Delivery delivery) {
    accept(delivery, delivery.receivedNanos());
  }

  /** Takes the next message, whose stamp must keep up with another clock, such as a simulator's. */
  public void accept(Delivery delivery, long clockNanos) {
    resampler.advanceTo(delivery.receivedNanos());
    if (!topics.contains(delivery.topic())) {
      return;
    }
    Optional<Delivery> decoded = delivery.decoded();
    if (decoded.isPresent()) {
      checkDelay(decoded.get(), clockNanos);
      odometry.accept(decoded.get());
    }
    // The resampler reports a malformed message.
    resampler.accept(decoded.orElse(delivery));
  }

  /** A late message stops the robot, and is still scored: its evidence must not be lost. */
  private void checkDelay(Delivery delivery, long clockNanos) {
    TopicTiming timing = timings.get(delivery.topic());
    long stampNanos = delivery.message().stampNanos().orElse(0);
    // In ROS, zero is no time: the driver left the stamp out, or /clock has not arrived yet.
    if (timing == null || stampNanos == 0 || clockNanos == 0) {
      return;
    }
    long delayNanos = timing.delay().delayNanos(stampNanos, clockNanos);
    if (policy.isOutOfStep(delayNanos, timing.timeoutNanos())) {
      resampler.flag(
          delivery.receivedNanos(), Tick.Cause.CLOCK, timing.delay().describe(delayNanos));
    }
  }

  /** Lets time pass on the clock of {@link Delivery#receivedNanos}, so that silence is noticed. */
  public void advanceTo(long receivedNanos) {
    resampler.advanceTo(receivedNanos);
  }

  /** Reports a fault of the clock that only the caller can see, and starts a new grid of ticks. */
  public void restart(long receivedNanos, String detail) {
    resampler.restart(receivedNanos, detail);
  }

  /** Reports invalid input that only the caller can see, such as a command that is NaN. */
  public void flagInvalid(long receivedNanos, String detail) {
    resampler.flag(receivedNanos, Tick.Cause.INVALID, detail);
  }

  /** Latches an {@code internal_error} stop. */
  public void fail(String detail) {
    policy.failure(detail);
  }

  /** Reports an {@linkplain StopPolicy#overrun overrun} that another thread has announced. */
  public void flagOverrun(Stop overrun) {
    policy.overran(overrun);
  }

  /** How many ticks wait for {@link #assess}. */
  public int backlog() {
    return pending.size();
  }

  /**
   * Scores the waiting ticks, and hands over an assessment of each, in order. A new extrapolation
   * stop comes without its blame, which {@link #explain} or the next call adds.
   */
  public void assess(Consumer<Assessment> listener) {
    explain();
    List<Pending> batch = List.copyOf(pending);
    pending.clear();
    Iterator<Forecast> forecasts = forecast(batch).iterator();
    for (Pending next : batch) {
      Optional<Reason> before = policy.stop().map(Stop::reason);
      Optional<ScoredWindow> reading = apply(next, forecasts);
      // Defects can come with every message, and only the first is news.
      if (!(next.tick() instanceof Tick.Defect) || !before.equals(stop().map(Stop::reason))) {
        listener.accept(
            new Assessment(next.tick().at(), policy.stop(), reading, cautionMeter.isOn()));
      }
    }
  }

  /**
   * Adds the blame to a new extrapolation stop. That can take further solves, so deliver the stop
   * first.
   *
   * @return whether there was a stop to explain
   */
  public boolean explain() {
    Optional<List<String>> blame = unexplained.map(Supplier::get);
    unexplained = Optional.empty();
    blame.ifPresent(policy::blame);
    return blame.isPresent();
  }

  /** The stop after all that has been assessed, overridden or not. Empty for the all-clear. */
  public Optional<Stop> stop() {
    return policy.stop();
  }

  /** Releases a latched stop if its cause has gone. Otherwise returns what stands in the way. */
  public Optional<Stop> reset() {
    return policy.reset();
  }

  /** The verdict at a time on the steady clock of the operator's requests. */
  public SafetyVerdict verdict(long steadyNanos) {
    return policy.verdict(steadyNanos);
  }

  /** Notes that the verdict has gone out. Until then, no request can be an answer to a new stop. */
  public void markAnnounced() {
    policy.markAnnounced();
  }

  /** A {@link #reset} by message, which counts only as a deliberate act. */
  public void requestReset(long steadyNanos) {
    policy.requestReset(steadyNanos);
  }

  /** An override by message. The {@link #verdict} says what came of it. */
  public void requestOverride(long steadyNanos) {
    policy.requestOverride(steadyNanos);
  }

  /** A warning about the inputs' clocks. It stops nothing, and is no {@link Assessment#caution}. */
  public Optional<String> caution() {
    for (TopicTiming timing : timings.values()) {
      Optional<String> warning = timing.delay().warning();
      if (warning.isPresent()) {
        return warning;
      }
    }
    return Optional.empty();
  }

  /** One forecast for each window, or none if the model fails. */
  private List<Forecast> forecast(List<Pending> batch) {
    List<float[]> conditions = new ArrayList<>(batch.size());
    for (Pending next : batch) {
      next.window().map(Window::condition).ifPresent(conditions::add);
    }
    try {
      List<Forecast> forecasts = conditions.isEmpty() ? List.of() : forecaster.forecast(conditions);
      if (forecasts.size() == conditions.size()) {
        return forecasts;
      }
      fail(
          "the model gave %d forecasts for %d windows"
              .formatted(forecasts.size(), conditions.size()));
    } catch (RuntimeException e) {
      fail("the model failed: " + e);
    }
    return List.of();
  }

  /** Tells the policy of one tick, and returns its scores if it has any. */
  private Optional<ScoredWindow> apply(Pending next, Iterator<Forecast> forecasts) {
    if (next.tick() instanceof Tick.InputFault fault) {
      policy.inputFault(fault.cause(), fault.detail());
      return Optional.empty();
    }
    Optional<ScoredWindow> reading = Optional.empty();
    if (next.window().isPresent() && forecasts.hasNext()) {
      reading = score(next.window().get(), forecasts.next(), next.odometry());
    }
    if (next.window().isEmpty()) {
      policy.tick(OptionalDouble.empty(), () -> "");
    }
    ((Tick.Sample) next.tick())
        .imputation()
        .ifPresent(detail -> policy.inputFault(Tick.Cause.INVALID, detail));
    return reading;
  }

  /** Tells the policy of one window. One that the model failed on is no evidence. */
  private Optional<ScoredWindow> score(
      Window window, Forecast forecast, Optional<StampedOdometry> lastOdometry) {
    if (!forecast.isFinite()) {
      fail("the model's output is not finite");
      return Optional.empty();
    }
    explainer.add(window, forecast);
    Optional<Risk> risk = riskMeter.add(forecast);
    OptionalDouble value =
        risk.isPresent() ? OptionalDouble.of(risk.get().value()) : OptionalDouble.empty();
    cautionMeter.add(riskMeter.riskWithoutMargins());
    boolean wasLatched = policy.isExtrapolationLatched();
    policy.tick(value, () -> explainer.detail(risk.orElseThrow()));
    boolean raisesStop = !wasLatched && policy.isExtrapolationLatched();
    if (raisesStop) {
      unexplained = Optional.of(explainer.blame(risk.orElseThrow(), window));
    }
    return Optional.of(
        new ScoredWindow(
            window.sample().values(),
            layout.horizon(window, forecast.target()),
            forecast.score(),
            normalScores.pValue(forecast.score()),
            value,
            lastOdometry,
            explainer.expectations(),
            risk.filter(high -> raisesStop).flatMap(explainer::evidence),
            new LazyDistribution(model, forecaster, window, forecast.target())));
  }
}
