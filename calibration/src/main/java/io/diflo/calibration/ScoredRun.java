package io.diflo.calibration;

import java.util.function.ObjDoubleConsumer;

/** A normal run, with a model's scores for it. They need not be in memory. */
public interface ScoredRun {
  /** Which recording it is from. Parts of one recording say less than as many recordings would. */
  String recording();

  int windows();

  /**
   * Passes each window's scores to {@code action}, with its seconds from the start of the
   * recording, in order of time and the same on every call.
   */
  void forEach(ObjDoubleConsumer<Scores> action);
}
