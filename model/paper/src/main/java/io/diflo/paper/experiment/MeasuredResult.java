package io.diflo.paper.experiment;

import java.util.List;

/**
 * One measured cell of a table.
 *
 * @param value the mean over seeds
 * @param bySeed the value for each seed
 */
public record MeasuredResult(
    String task, String method, String metric, double value, List<Double> bySeed) {
  /** The sample standard deviation over seeds, which needs at least two. */
  public double deviation() {
    double squares = bySeed.stream().mapToDouble(one -> (one - value) * (one - value)).sum();
    return Math.sqrt(squares / (bySeed.size() - 1));
  }
}
