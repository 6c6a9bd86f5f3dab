package io.diflo.model.trainer;

/**
 * One contrastive term of the loss.
 *
 * @param weight its factor in Eq. 6: λ for repulsion, β for curvature
 * @param margin how much worse than a valid condition a negative must do: m_r or m_c
 */
public record Hinge(double weight, double margin) {
  /** Leaves the term out of the loss. */
  public static final Hinge OFF = new Hinge(0, 0);
}
