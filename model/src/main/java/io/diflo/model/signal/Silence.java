package io.diflo.model.signal;

/**
 * What it means when no message sets a {@link Control}.
 *
 * @param value what the control reads under {@link Meaning#VALUE}
 */
public record Silence(Meaning meaning, double value) {
  public static final Silence FAULT = new Silence(Meaning.FAULT, 0);
  public static final Silence HOLD = new Silence(Meaning.HOLD, 0);

  /** The three kinds of publisher. */
  public enum Meaning {
    /** It repeats itself, so silence past the timeout is a stop, as for a sensor. */
    FAULT,
    /** It publishes only on change, so the last value stays. */
    HOLD,
    /** It falls silent at rest, so silence past the timeout stands for a value. */
    VALUE
  }

  public static Silence meaning(double value) {
    return new Silence(Meaning.VALUE, value);
  }
}
