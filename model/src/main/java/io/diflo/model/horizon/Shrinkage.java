package io.diflo.model.horizon;

import java.util.Arrays;
import java.util.List;

/**
 * How much of the linear forecast, and of the flow's correction to it, goes into the prediction.
 * Both are too sure of themselves on a run that they were not fitted to, and most of all where a
 * channel is noise. The score does not depend on this.
 *
 * @param linear for each target, from 0 to 1
 * @param flow likewise
 */
@SuppressWarnings("ArrayRecordComponent")
public record Shrinkage(float[] linear, float[] flow) {
  private static final int SWEEPS = 200;

  /** What was forecast for one window in two parts, and what came. */
  record Outcome(float[] linear, float[] correction, float[] actual) {}

  static Shrinkage none(int targets) {
    float[] ones = new float[targets];
    Arrays.fill(ones, 1);
    return new Shrinkage(ones, ones);
  }

  /** The shares with the least squared error, one pair for each channel's whole horizon. */
  static Shrinkage fit(List<Outcome> outcomes, int channels) {
    int targets = outcomes.get(0).actual().length;
    Shrinkage fitted = new Shrinkage(new float[targets], new float[targets]);
    for (int channel = 0; channel < channels; channel++) {
      Products products = new Products();
      for (Outcome outcome : outcomes) {
        for (int j = channel; j < targets; j += channels) {
          products.add(outcome.linear()[j], outcome.correction()[j], outcome.actual()[j]);
        }
      }
      double linear = 0;
      double flow = 0;
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        linear = share(products.linearActual - flow * products.linearFlow, products.linearLinear);
        flow = share(products.flowActual - linear * products.linearFlow, products.flowFlow);
      }
      for (int j = channel; j < targets; j += channels) {
        fitted.linear[j] = (float) linear;
        fitted.flow[j] = (float) flow;
      }
    }
    return fitted;
  }

  static Shrinkage meanOf(List<Shrinkage> estimates) {
    int targets = estimates.get(0).linear.length;
    Shrinkage mean = new Shrinkage(new float[targets], new float[targets]);
    for (Shrinkage estimate : estimates) {
      for (int j = 0; j < targets; j++) {
        mean.linear[j] += estimate.linear[j] / estimates.size();
        mean.flow[j] += estimate.flow[j] / estimates.size();
      }
    }
    return mean;
  }

  private static double share(double explained, double total) {
    return total > 0 ? Math.max(0, Math.min(1, explained / total)) : 0;
  }

  /** The normal equations of the two shares. */
  private static final class Products {
    private double linearLinear;
    private double linearFlow;
    private double flowFlow;
    private double linearActual;
    private double flowActual;

    void add(double linear, double flow, double actual) {
      linearLinear += linear * linear;
      linearFlow += linear * flow;
      flowFlow += flow * flow;
      linearActual += linear * actual;
      flowActual += flow * actual;
    }
  }
}
