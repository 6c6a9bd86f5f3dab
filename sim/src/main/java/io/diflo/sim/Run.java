package io.diflo.sim;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Keeps a machine's time, tells it when to stop, and delivers its messages. */
final class Run implements Simulation {
  private static final long STEP_NANOS = 10_000_000;
  private static final long TICKS_PER_STEP = Math.round(STEP_NANOS / 1e9 / Mechanism.TICK_SECONDS);
  private static final long MIN_LATENCY_NANOS = 1_000_000;
  private static final long MAX_LATENCY_NANOS = 3_000_000;

  private final Mechanism machine;
  private final Faults faults;
  private final Halts halts;
  private final SplittableRandom latency;
  private final long startNanos;
  private long steps;
  private long receivedNanos = Long.MIN_VALUE;
  private boolean stopped;

  Run(Mechanism machine, Faults faults, SplittableRandom random, long startNanos) {
    this.machine = machine;
    this.faults = faults;
    this.halts = new Halts(random.split());
    this.latency = random.split();
    this.startNanos = startNanos;
  }

  @Override
  public List<Delivery> step() {
    boolean halted = halts.holdAt(elapsedSeconds());
    for (int tick = 0; tick < TICKS_PER_STEP; tick++) {
      machine.tick(stopped || halted);
    }
    steps++;
    List<Delivery> published = new ArrayList<>();
    machine.publish(steps, (topic, message) -> published.add(deliver(topic, message)));
    faults.advanceTo(elapsedSeconds());
    return published;
  }

  @Override
  public long nowNanos() {
    return startNanos + steps * STEP_NANOS;
  }

  @Override
  public void setStopped(boolean stop) {
    stopped = stop;
  }

  @Override
  public void setSpeedShare(double share) {
    machine.setSpeedShare(share);
  }

  @Override
  public Optional<Message> command() {
    return machine.command();
  }

  @Override
  public double speed() {
    return machine.speed();
  }

  @Override
  public void inject(Fault fault) {
    faults.add(fault);
  }

  private Delivery deliver(String topic, Message.Builder message) {
    long latencyNanos = latency.nextLong(MIN_LATENCY_NANOS, MAX_LATENCY_NANOS);
    receivedNanos = Math.max(receivedNanos, nowNanos() + latencyNanos);
    return Delivery.of(topic, receivedNanos, message.stamp(nowNanos()).build());
  }

  private double elapsedSeconds() {
    return (steps * STEP_NANOS) / 1e9;
  }
}
