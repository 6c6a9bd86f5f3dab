package io.diflo.model.signal;

/** One channel's share of each tick. */
interface TickSource {
  /** The value at {@code tick}, which uses up all that came until then. */
  double take(long tick, Moment at);

  /** The mean squared change of the values last taken, or NaN if there were none. */
  double changePower();
}
