package io.diflo.model.signal;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** An unbroken run of samples, whose numbers can also be read one by one, at no allocation. */
public final class Stretch extends AbstractList<Tick.Sample> implements RandomAccess {
  private final PackedTicks samples;

  Stretch(PackedTicks samples) {
    this.samples = samples;
  }

  public static Stretch copyOf(List<Tick.Sample> samples) {
    return samples instanceof Stretch stretch ? stretch : new Stretch(PackedTicks.copyOf(samples));
  }

  @Override
  public int size() {
    return samples.size();
  }

  @Override
  public Tick.Sample get(int tick) {
    return (Tick.Sample) samples.get(tick);
  }

  public int channels() {
    return samples.channels();
  }

  public double value(int tick, int channel) {
    return samples.value(tick, channel);
  }

  /** As {@link Tick.Sample#changePower}. */
  public double changePower(int tick, int channel) {
    double power = samples.changePower(tick, channel);
    return Double.isNaN(power) ? 0 : power;
  }
}
