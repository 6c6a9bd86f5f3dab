package io.diflo.model.signal;

import java.util.List;
import java.util.Locale;

/**
 * A transform that removes wrap-around or drift from a signal: sine and cosine, or a rate.
 *
 * @param fullTurn 2π or 360 for an angle that wraps around, and otherwise 0
 * @param fields the operands in a message; none if the channel has no topic
 * @param columns the operands in a table; none if the channel has no column
 */
public record Formula(
    Operation operation, double fullTurn, List<String> fields, List<String> columns) {
  /** What is done to the operands. */
  public enum Operation {
    /** With the cosine, it places an angle without a seam at ±π. */
    SIN,
    COS,
    /** The change per second, the short way round if the signal wraps. */
    RATE,
    /** Of two components of a quaternion, which is the same for q and −q. */
    PRODUCT;

    String text(List<String> operands) {
      return this == PRODUCT
          ? String.join(" * ", operands)
          : name().toLowerCase(Locale.ROOT) + "(" + operands.get(0) + ")";
    }
  }

  public Formula {
    fields = List.copyOf(fields);
    columns = List.copyOf(columns);
  }

  /** What one message says. A rate takes two, so its {@link Slope} is left to the resampler. */
  double apply(double first, double last) {
    return switch (operation) {
      case SIN -> StrictMath.sin(2 * Math.PI * first / fullTurn);
      case COS -> StrictMath.cos(2 * Math.PI * first / fullTurn);
      case RATE -> first;
      case PRODUCT -> first * last;
    };
  }
}
