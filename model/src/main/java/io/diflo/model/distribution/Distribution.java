package io.diflo.model.distribution;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What may happen over the horizon. Every array is laid out as a target is, point by point.
 *
 * @param low with {@code high}, a band that holds each value with the chance {@link #COVERAGE}
 * @param samples equally likely futures
 */
@SuppressWarnings("ArrayRecordComponent")
public record Distribution(double[] low, double[] high, List<double[]> samples) {
  public static final double COVERAGE = 0.9;

  /** The same in other units, such as the channels' own. {@code units} must keep the order. */
  public Distribution map(UnaryOperator<double[]> units) {
    return new Distribution(
        units.apply(low), units.apply(high), samples.stream().map(units).toList());
  }
}
