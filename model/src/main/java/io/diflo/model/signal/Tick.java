package io.diflo.model.signal;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** What the inputs amount to at one moment: a sample of every channel, or a fault. */
public sealed interface Tick {
  Moment at();

  /**
   * A finite, fresh value for each channel. It follows the last sample unless a gap lies between.
   *
   * @param changePowers each channel's mean squared change from message to message within the tick,
   *     which keeps the vibration that a tick's mean loses. NaN if it had no message
   * @param imputation which channel had a value that is not finite, if one did. Its finite values,
   *     or its last, stand in, so the sample may be scored but neither trusted nor learned from
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Sample(Moment at, double[] values, double[] changePowers, Optional<String> imputation)
      implements Tick {
    public boolean hasMessage(int channel) {
      return !Double.isNaN(changePowers[channel]);
    }

    /** Zero if the channel had no message, or only messages that repeated its value. */
    public double changePower(int channel) {
      return hasMessage(channel) ? changePowers[channel] : 0;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sample sample
          && at.equals(sample.at)
          && Arrays.equals(values, sample.values)
          && Arrays.equals(changePowers, sample.changePowers)
          && imputation.equals(sample.imputation);
    }

    @Override
    public int hashCode() {
      return Objects.hash(at, Arrays.hashCode(values));
    }
  }

  /** Something that is wrong with the inputs. */
  sealed interface InputFault extends Tick {
    Cause cause();

    String detail();
  }

  /** A break in the samples. No window's lags span one. */
  record Gap(Moment at, Cause cause, String detail) implements InputFault {}

  /** A bad message, such as a malformed or late one, that leaves the samples unbroken. */
  record Defect(Moment at, Cause cause, String detail) implements InputFault {}

  /** The kind of an input fault. */
  enum Cause {
    STALE,
    INVALID,
    CLOCK
  }
}
