package io.diflo.sim;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A simulation that also shows each of its messages to {@code tap}, such as a bag's writer. */
public record Tapped(Simulation simulation, Consumer<Delivery> tap) implements Simulation {
  @Override
  public List<Delivery> step() {
    List<Delivery> deliveries = simulation.step();
    deliveries.forEach(tap);
    return deliveries;
  }

  @Override
  public long nowNanos() {
    return simulation.nowNanos();
  }

  @Override
  public void setStopped(boolean stop) {
    simulation.setStopped(stop);
  }

  @Override
  public void setSpeedShare(double share) {
    simulation.setSpeedShare(share);
  }

  @Override
  public Optional<Message> command() {
    return simulation.command();
  }

  @Override
  public double speed() {
    return simulation.speed();
  }

  @Override
  public void inject(Fault fault) {
    simulation.inject(fault);
  }
}
