package io.diflo.calibration;

/**
 * A statistic's highest value in some stretch of the normal runs.
 *
 * @param seconds from the start of the recording
 * @param channel 0 for a statistic that has a single value
 */
public record Peak(double value, String recording, double seconds, int channel) {}
