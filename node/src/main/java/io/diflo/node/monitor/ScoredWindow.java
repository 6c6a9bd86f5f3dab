package io.diflo.node.monitor;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the model made of one window.
 *
 * @param observed the value of every channel at the window's last tick
 * @param horizon the predicted channels in their own units, point by point
 * @param risk empty for the first few windows after the start
 * @param odometry where the robot last was, if the model predicts the twist of an Odometry
 */
@SuppressWarnings("ArrayRecordComponent")
public record ScoredWindow(
    double[] observed,
    double[] horizon,
    double score,
    double pValue,
    OptionalDouble risk,
    Optional<StampedOdometry> odometry) {}
