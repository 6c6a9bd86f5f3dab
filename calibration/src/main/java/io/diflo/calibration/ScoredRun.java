package io.diflo.calibration;

import java.util.function.Consumer;

/** A normal run, scored by a model that was not trained on it. Its scores need not be in memory. */
public interface ScoredRun {
  /** Which recording it is from. Parts of one recording say less than as many recordings would. */
  String recording();

  int windows();

  /**
   * Passes the scores of each window to {@code action} in order of time, the same on every call.
   */
  void forEach(Consumer<Scores> action);
}
