package io.diflo.model.config;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What signals that were sampled together show about each other. */
final class SignalRelations {
  private static final int COMPONENTS = 4;
  private static final double NORM_TOLERANCE = 0.02;

  /** In a quaternion the components' changes cancel. Beside a constant 1, small signals' do not. */
  private static final double MAX_SHARE_UNCANCELLED = 0.1;

  private static final double MIN_CORRELATION = 0.3;
  private static final double MIN_LEVEL_CORRELATION = 0.8;
  private static final double MIN_STANDARD_ERRORS = 5;

  private final List<SignalValues> signals;
  private final Set<SignalValues> quaternionComponents = new HashSet<>();

  /** {@code signals} are in the order of their fields or columns. */
  SignalRelations(List<SignalValues> signals) {
    this.signals = List.copyOf(signals);
    for (int start = 0; start + COMPONENTS <= signals.size(); start++) {
      // A yaw's x and y are zero, so an idle neighbour can complete the norm as well as they do.
      List<SignalValues> four = signals.subList(start, start + COMPONENTS);
      if (hasUnitNorm(four)) {
        four.stream().filter(one -> mattersTo(four, one)).forEach(quaternionComponents::add);
      }
    }
  }

  /** Whether it is one of four neighbours whose squares always add up to 1. */
  boolean isInQuaternion(SignalValues signal) {
    return quaternionComponents.contains(signal);
  }

  /** Whether its changes correlate with those of any of the {@code others}. */
  boolean movesWith(SignalValues signal, Predicate<SignalValues> others) {
    double[] changes = changes(signal);
    double least = Math.max(MIN_CORRELATION, MIN_STANDARD_ERRORS / Math.sqrt(changes.length));
    return signals.stream()
        .filter(other -> !other.equals(signal) && lineUp(signal, other) && others.test(other))
        .anyMatch(other -> Math.abs(cosine(changes, changes(other))) > least);
  }

  /** Whether some measured signal's level follows its own closely. */
  boolean isFollowed(SignalValues signal) {
    return signals.stream()
        .filter(other -> !other.isIntegral() && lineUp(signal, other))
        .anyMatch(
            other -> Math.abs(cosine(centred(signal), centred(other))) > MIN_LEVEL_CORRELATION);
  }

  private static boolean hasUnitNorm(List<SignalValues> four) {
    double meanNorm = four.stream().mapToDouble(SignalValues::meanSquare).sum();
    if (!(Math.abs(meanNorm - 1) < NORM_TOLERANCE)
        || !four.stream().allMatch(one -> lineUp(one, four.get(0)) && !isFlag(one))) {
      return false;
    }
    double varying = four.stream().mapToDouble(one -> normVariance(List.of(one))).sum();
    return normVariance(four) < MAX_SHARE_UNCANCELLED * varying;
  }

  /** Whether the norm is steadier with this signal than without it. */
  private static boolean mattersTo(List<SignalValues> four, SignalValues one) {
    return normVariance(four) < normVariance(four.stream().filter(s -> !s.equals(one)).toList());
  }

  private static boolean isFlag(SignalValues signal) {
    return signal.isIntegral() && signal.range() > 0;
  }

  private static double normVariance(List<SignalValues> components) {
    List<double[]> samples = components.stream().map(one -> one.longestRun().values()).toList();
    return RunSample.variance(
        IntStream.range(0, samples.get(0).length)
            .mapToDouble(i -> samples.stream().mapToDouble(sample -> sample[i] * sample[i]).sum())
            .toArray());
  }

  private static boolean lineUp(SignalValues a, SignalValues b) {
    return a.longestRun().count() == b.longestRun().count();
  }

  /** Changes, because any two signals that drift correlate in their levels. */
  private static double[] changes(SignalValues signal) {
    double[] sample = signal.longestRun().values();
    return IntStream.range(1, sample.length).mapToDouble(i -> sample[i] - sample[i - 1]).toArray();
  }

  private static double[] centred(SignalValues signal) {
    double[] sample = signal.longestRun().values();
    double mean = Arrays.stream(sample).average().orElse(0);
    return Arrays.stream(sample).map(value -> value - mean).toArray();
  }

  private static double cosine(double[] a, double[] b) {
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
