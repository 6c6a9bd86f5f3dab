package io.diflo.model.evaluation;

import io.diflo.model.signal.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One fault on one channel.
 *
 * @param size signed, as {@link InjectedFault} defines it
 * @param rootMeanSquare of the channel's normal values
 */
record Injection(InjectedFault fault, int channel, double size, double rootMeanSquare) {
  private static final double JOLT_SECONDS = 0.1;
  private static final int MIN_JOLT_TICKS = 3;

  /** {@code samples} as the faulty sensor would have given them, from the first on. */
  List<Tick.Sample> applyTo(List<Tick.Sample> samples, double rateHz) {
    var random = new SplittableRandom(channel);
    double joltTicks = Math.max(MIN_JOLT_TICKS, JOLT_SECONDS * rateHz);
    double gainError = rootMeanSquare > 0 ? size / rootMeanSquare : 0;
    double first = samples.get(0).values()[channel];
    List<Tick.Sample> faulty = new ArrayList<>(samples.size());
    double error = 0;
    for (Tick.Sample sample : samples) {
      double[] values = sample.values().clone();
      double[] powers = sample.changePowers().clone();
      int tick = faulty.size();
      // Between a slow sensor's messages, its last error is held with its last value.
      if (sample.hasMessage(channel)) {
        double before = error;
        error =
            switch (fault) {
              case BIAS -> size;
              case SCALE -> gainError * values[channel];
              case FREEZE -> first - values[channel];
              case DRIFT -> size * (tick + 1) / samples.size();
              case NOISE -> size * random.nextGaussian();
              case JOLT -> tick < joltTicks ? size : 0;
            };
        powers[channel] =
            switch (fault) {
              case FREEZE -> 0;
              case SCALE -> powers[channel] * Math.pow(1 + gainError, 2);
              case BIAS, DRIFT, NOISE, JOLT -> powers[channel] + Math.pow(error - before, 2);
            };
      }
      values[channel] += error;
      faulty.add(new Tick.Sample(sample.at(), values, powers, sample.imputation()));
    }
    return faulty;
  }
}
