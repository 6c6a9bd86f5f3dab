package io.diflo.calibration;

/**
 * How near a robot is to a stop: the highest ratio of any statistic to its limit. Above 1, it
 * stops.
 *
 * @param statistic the one with that ratio
 * @param channel the channel with that ratio, or 0 if the statistic has a single value
 */
public record Risk(double value, Statistic statistic, int channel) {}
