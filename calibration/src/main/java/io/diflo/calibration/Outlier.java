package io.diflo.calibration;

import java.util.OptionalInt;

/**
 * A moment of a supposedly normal run that stands far out from all other runs.
 *
 * @param run its place in the list of runs that was searched
 * @param fromSeconds counted from the start of the recording
 * @param channel the one that stands out most; empty under a model without residuals
 * @param ratio of its peak to the highest of the other runs
 */
public record Outlier(
    int run, double fromSeconds, double toSeconds, OptionalInt channel, double ratio) {}
