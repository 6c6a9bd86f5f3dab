package io.diflo.model;

import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Samples as the resampler would give them. */
public final class Ticks {
  private Ticks() {}

  /** A sample at time zero, in which no channel changed. */
  public static Tick.Sample sample(double... values) {
    return new Tick.Sample(new Moment(0, 0), values, new double[values.length], Optional.empty());
  }

  /** One message a tick on each channel, and none where its function gives NaN. */
  public static List<Tick> of(int count, IntToDoubleFunction... channels) {
    List<Tick> ticks = new ArrayList<>();
    double[] values = new double[channels.length];
    for (int tick = 0; tick < count; tick++) {
      double[] powers = new double[channels.length];
      for (int c = 0; c < channels.length; c++) {
        double value = channels[c].applyAsDouble(tick);
        powers[c] = tick == 0 ? 0 : Math.pow(value - values[c], 2);
        values[c] = Double.isNaN(value) ? values[c] : value;
      }
      ticks.add(new Tick.Sample(new Moment(0, 0), values.clone(), powers, Optional.empty()));
    }
    return ticks;
  }
}
