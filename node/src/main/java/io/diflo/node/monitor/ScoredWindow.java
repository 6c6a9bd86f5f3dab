package io.diflo.node.monitor;

import io.diflo.model.distribution.Distribution;
import io.diflo.model.residual.Evidence;
import io.diflo.model.residual.Expectations;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * What the model made of one window.
 *
 * @param observed the value of every channel at the window's last tick
 * @param horizon the predicted channels in their own units, point by point. Empty if the forecaster
 *     gave the scores alone
 * @param risk empty for the first few windows after the start
 * @param odometry where the robot last was, if the model predicts the twist of an Odometry
 * @param expectations empty if the model gives no residuals
 * @param evidence what the stop's detail cites, if this window raised an extrapolation stop
 * @param distribution the bands and samples in the channels' units, if the model has any. The first
 *     call solves for them, so deliver the verdict before it, and call it before the forecaster is
 *     closed
 */
@SuppressWarnings("ArrayRecordComponent")
public record ScoredWindow(
    double[] observed,
    double[] horizon,
    double score,
    double pValue,
    OptionalDouble risk,
    Optional<StampedOdometry> odometry,
    Optional<Expectations> expectations,
    Optional<Evidence> evidence,
    Supplier<Optional<Distribution>> distribution) {

  /** Of a model that gives no residuals and no bands. */
  public ScoredWindow(
      double[] observed,
      double[] horizon,
      double score,
      double pValue,
      OptionalDouble risk,
      Optional<StampedOdometry> odometry) {
    this(
        observed,
        horizon,
        score,
        pValue,
        risk,
        odometry,
        Optional.empty(),
        Optional.empty(),
        Optional::empty);
  }
}
