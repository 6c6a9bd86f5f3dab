package io.diflo.node.replay;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Extent;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import io.diflo.node.monitor.StopPolicy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs a recording through the monitor. It also plays the operator, who resets a latched stop once
 * the risk has been low for a second, so that later stops are listed too.
 */
public final class Replay {
  /** How long the risk must stay low before the operator resets. */
  public static final double CALM_SECONDS = StopPolicy.CALM_SECONDS;

  private static final int BATCH_TICKS = 256;

  /** Topics never start or end all at once, so this much silence at either end means nothing. */
  private static final double RAGGED_SECONDS = 1;

  private static final double LONG_HOLD_SECONDS = 5;

  private final Recording recording;
  private final Monitor monitor;
  private final Consumer<Assessment> listener;
  private final List<Outcome.Event> stops = new ArrayList<>();
  private Optional<Stop> listed = Optional.empty();
  private Optional<Stop> startHold = Optional.empty();
  private OptionalDouble armedSeconds = OptionalDouble.empty();
  private double nowSeconds;
  private boolean watching;
  private double watchedSeconds;
  private double troubledSeconds;
  private double peakRisk;

  private Replay(Recording recording, Monitor monitor, Consumer<Assessment> listener) {
    this.recording = recording;
    this.monitor = monitor;
    this.listener = listener;
  }

  /**
   * Loads {@code model} for replays on several threads at once.
   *
   * @throws BadInputException as {@link Model#load} does
   */
  public static SolvePool load(Model model, Device device) {
    return new SolvePool(model.load(device), model.field().graph(), device);
  }

  /**
   * Streams {@code recording}, and shows each assessment to {@code listener} on the way.
   *
   * @throws BadInputException if it lacks a channel or never gives a risk, where "no stops" would
   *     be an all-clear that was not earned
   */
  public static Outcome run(
      Model model, Forecaster forecaster, Recording recording, Consumer<Assessment> listener) {
    return run(model, forecaster, recording, StopPolicy.Limits.DEFAULT, input -> {}, listener);
  }

  /**
   * Runs under the node's {@code limits}, and also shows each message to {@code inputs}, up to a
   * batch ahead of the assessments.
   */
  public static Outcome run(
      Model model,
      Forecaster forecaster,
      Recording recording,
      StopPolicy.Limits limits,
      Consumer<Delivery> inputs,
      Consumer<Assessment> listener) {
    List<Feed> feeds = model.layout().inputs().in(recording);
    Inputs.warnOfAbsentCommands(recording, feeds);
    Monitor monitor = new Monitor(model, forecaster, feeds, Optional.empty(), limits);
    Replay replay = new Replay(recording, monitor, listener);
    Set<String> inputTopics = Inputs.topicNames(feeds);
    Set<String> topics = new HashSet<>(inputTopics);
    if (recording.topics().stream().anyMatch(SimTime::isClock)) {
      topics.add(SimTime.TOPIC);
    }
    SimTime simTime = new SimTime();
    recording.read(
        topics,
        delivery -> {
          if (!inputTopics.contains(delivery.topic())) {
            simTime.accept(delivery);
            return;
          }
          inputs.accept(delivery);
          monitor.accept(delivery, simTime.nanos().orElse(delivery.receivedNanos()));
          if (monitor.backlog() >= BATCH_TICKS) {
            monitor.assess(replay::follow);
          }
        });
    // Other topics may show that time went on after the model's own had all fallen silent.
    Extent extent = Extent.of(recording);
    monitor.advanceTo(extent.lastNanos() - Nanos.of(RAGGED_SECONDS));
    monitor.assess(replay::follow);
    return replay.outcome(replay.secondsAt(extent.firstNanos()), model.layout().windowSpec());
  }

  private void follow(Assessment tick) {
    // No robot waits for this stop, so it can have its blame from the first tick.
    Assessment assessment = monitor.explain() ? tick.with(monitor.stop()) : tick;
    listener.accept(assessment);
    double beforeSeconds = nowSeconds;
    nowSeconds = secondsAt(assessment.at().receivedNanos());
    OptionalDouble risk =
        assessment.reading().map(ScoredWindow::risk).orElse(OptionalDouble.empty());
    watchedSeconds += watching && risk.isPresent() ? nowSeconds - beforeSeconds : 0;
    watching = risk.isPresent();
    boolean latched = assessment.stop().filter(Stop::latched).isPresent();
    boolean warmingUp =
        assessment.stop().filter(stop -> stop.reason() == Reason.WARMING_UP).isPresent();
    if (armedSeconds.isEmpty() && ((risk.isPresent() && !warmingUp) || latched)) {
      armedSeconds = OptionalDouble.of(nowSeconds);
    }
    if (armedSeconds.isPresent()) {
      list(assessment.stop());
    } else {
      startHold = assessment.stop();
    }
    peakRisk = Math.max(peakRisk, risk.orElse(0));
    if (risk.isEmpty() || risk.getAsDouble() > 1) {
      troubledSeconds = nowSeconds;
    } else if (latched && nowSeconds - troubledSeconds >= CALM_SECONDS) {
      monitor.reset();
      listed = monitor.stop();
    }
  }

  /** A stop is listed when it begins, and again if its reason changes. */
  private void list(Optional<Stop> stop) {
    if (!stop.map(Stop::reason).equals(listed.map(Stop::reason))) {
      stop.ifPresent(raised -> stops.add(new Outcome.Event(nowSeconds, raised)));
    }
    listed = stop;
  }

  private Outcome outcome(double firstSeconds, WindowSpec windowSpec) {
    if (armedSeconds.isEmpty()) {
      throw new BadInputException(
          "%s is too short, or too broken, to give a verdict (%s)"
              .formatted(recording.name(), monitor.stop().orElseThrow().detail()));
    }
    double armed = armedSeconds.getAsDouble();
    double lateSeconds = armed - firstSeconds - windowSpec.historyTicks() / windowSpec.rateHz();
    // In a short recording, a hold is also long if it outlasts the part that was watched.
    boolean isLong =
        lateSeconds > RAGGED_SECONDS
            && lateSeconds > Math.min(LONG_HOLD_SECONDS, nowSeconds - armed);
    Optional<Outcome.Event> longHold =
        startHold.filter(stop -> isLong).map(stop -> new Outcome.Event(firstSeconds, stop));
    return new Outcome(
        recording.name(), armed, nowSeconds, watchedSeconds, peakRisk, stops, longHold);
  }

  private double secondsAt(long receivedNanos) {
    return Nanos.toSeconds(receivedNanos - recording.startNanos());
  }
}
