package io.diflo.cli;

import io.diflo.model.distribution.Distribution;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.signal.Moment;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import io.diflo.node.mqtt.Broker;
import io.diflo.node.mqtt.FleetLink;
import io.diflo.node.mqtt.RobotId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Stands in for a node: it offers a real {@link FleetLink} the verdict of a test's choice. */
final class Announcer implements AutoCloseable {
  static final Model MODEL = new ModelFolder(PendulumLogs.MODEL).read();

  private final FleetLink link;
  private final ScheduledExecutorService beat = Executors.newSingleThreadScheduledExecutor();
  private Optional<Stop> verdict = Optional.empty();
  private double risk = 0.25;
  private boolean beating = true;
  private long ticks;
  private long offeredNanos = System.nanoTime();

  /** Begins with the all-clear, a hundred times a second. Stamps count the offers. */
  Announcer(Broker broker, String robot) {
    link = FleetLink.open(broker, new RobotId(robot), MODEL);
    beat.scheduleWithFixedDelay(this::onBeat, 0, 10, TimeUnit.MILLISECONDS);
  }

  /** Returns the stamp of the first offer of the stop. */
  synchronized long stop(Reason reason) {
    verdict = Optional.of(new Stop(reason, "as the test says", List.of("rate")));
    offer();
    return ticks;
  }

  synchronized void clear(double newRisk) {
    verdict = Optional.empty();
    risk = newRisk;
    offer();
  }

  /** From now on it offers only when it is told to. */
  synchronized void hang() {
    beating = false;
  }

  synchronized long offers() {
    return ticks;
  }

  /** The age of its last offer. */
  synchronized Duration silence() {
    return Duration.ofNanos(System.nanoTime() - offeredNanos);
  }

  private synchronized void onBeat() {
    if (beating) {
      offer();
    }
  }

  private void offer() {
    ticks++;
    offeredNanos = System.nanoTime();
    var reading =
        new ScoredWindow(
            new double[2],
            new double[] {1, 2},
            3,
            0.5,
            OptionalDouble.of(risk),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            () ->
                Optional.of(
                    new Distribution(new double[] {0.5, 1.5}, new double[] {1.5, 3}, List.of())));
    link.accept(new Assessment(new Moment(ticks, 0), verdict, Optional.of(reading), risk > 0.9));
  }

  @Override
  public void close() {
    beat.shutdownNow();
    link.close();
  }
}
