package io.diflo.model.pipeline;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Knows data by its content, so that a renamed, unzipped, converted or trimmed copy of a recording
 * is still the same data. A fingerprint is the hash of three samples in a row with their time;
 * which are kept depends on the hash alone, so every copy keeps the same ones.
 */
final class DataFingerprints {
  private static final int ONE_IN = 64;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private DataFingerprints() {}

  static Set<String> of(Series run) {
    Set<String> fingerprints = new TreeSet<>();
    List<Tick.Sample> samples = run.samples();
    for (int i = 2; i < samples.size(); i++) {
      double[] first = samples.get(i - 2).values();
      double[] second = samples.get(i - 1).values();
      double[] third = samples.get(i).values();
      // A robot at rest, or a signal that steps between a few levels, is alike in many runs.
      if (Arrays.equals(first, second) || Arrays.equals(second, third)) {
        continue;
      }
      long hash = mix(mix(mix(samples.get(i).at().stampNanos(), first), second), third);
      if (hash % ONE_IN == 0) {
        fingerprints.add(HexFormat.of().toHexDigits(hash));
      }
    }
    return fingerprints;
  }

  private static long mix(long seed, double[] values) {
    long hash = seed;
    for (double value : values) {
      hash = (hash ^ Float.floatToIntBits((float) value)) * GOLDEN_RATIO;
      hash ^= hash >>> Integer.SIZE;
    }
    return hash;
  }
}
