package io.diflo.calibration;

/**
 * What a model says of one window. S_DOT is one number. The others are residuals: one for each
 * channel, in standard deviations from what was expected.
 */
public enum ScoreKind {
  /** Has the robot been here? The bend of the flow's path (Eq. 8). */
  S_DOT,
  /** Did it do what was expected? A channel's value, given all channels a few ticks ago. */
  FORECAST,
  /** Do its signals agree? A channel's value, given the other channels. */
  RELATION,
  /** Is it in its usual range? A channel's value, given nothing. */
  LEVEL,
  /** Does it shake? The size of a channel's changes from message to message, given nothing. */
  ROUGHNESS,
  /** Does it shake as it should for what it is doing? That size, given all channels' values. */
  CONDITIONAL_ROUGHNESS
}
