package io.diflo.model.trainer;

/** A linear warm-up to the peak learning rate, then a cosine decay to zero (Appendix J.2). */
public record Schedule(int steps, int warmUpSteps, double peakRate) {
  /** The learning rate of {@code step}, counted from 0. */
  double rateAt(int step) {
    if (step < warmUpSteps) {
      return peakRate * (step + 1) / warmUpSteps;
    }
    double decayed = (double) (step - warmUpSteps) / (steps - warmUpSteps);
    return peakRate * (1 + Math.cos(Math.PI * decayed)) / 2;
  }
}
