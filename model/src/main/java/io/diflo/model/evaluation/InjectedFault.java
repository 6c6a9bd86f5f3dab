package io.diflo.model.evaluation;

import java.util.Locale;

/** A way in which one sensor can fail. Each size is an error in the channel's own units. */
public enum InjectedFault {
  /** A lasting offset. */
  BIAS,
  /** A wrong gain. Its size is the error at the channel's root mean square value. */
  SCALE,
  /** Fresh messages repeat one value. Its size is how far the true value has gone at the stop. */
  FREEZE,
  /** An offset that grows evenly. Its size is the offset at the end of a trial. */
  DRIFT,
  /** Gaussian noise, new at each tick. Its size is the standard deviation. */
  NOISE,
  /** An offset that lasts a tenth of a second, or three ticks if that is longer. */
  JOLT;

  /** Its name in tables and in JSON. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
