package io.diflo.calibration;

import org.hipparchus.distribution.continuous.GammaDistribution;

/** Events counted over some hours, with the exact (Garwood) 95% interval of their Poisson rate. */
public record ObservedRate(int events, double hours) {
  private static final double TAIL = 0.025;

  public double perHour() {
    return events / hours;
  }

  public double lowPerHour() {
    return events == 0 ? 0 : gammaQuantile(events, TAIL) / hours;
  }

  public double highPerHour() {
    return gammaQuantile(events + 1, 1 - TAIL) / hours;
  }

  private static double gammaQuantile(int shape, double probability) {
    return new GammaDistribution(shape, 1).inverseCumulativeProbability(probability);
  }
}
