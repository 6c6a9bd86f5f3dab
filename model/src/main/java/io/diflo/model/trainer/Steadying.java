package io.diflo.model.trainer;

/**
 * What the paper adds to steady the training of a U-Net (Tables 12 and 13).
 *
 * @param varianceDecay Adam's β₂
 * @param averageDecay of the moving average that stands in for the weights, or 0 for none
 * @param passes how many batches' gradients are averaged for one update
 */
public record Steadying(double varianceDecay, double averageDecay, int passes) {
  /** A perceptron needs none of it. */
  public static final Steadying NONE = new Steadying(0.999, 0, 1);

  static final String AVERAGE = "average";

  /** The newest weights' share in the average, such that the initial ones have none. */
  double averageShare(int updates) {
    return (1 - averageDecay) / (1 - Math.pow(averageDecay, updates));
  }
}
