package io.diflo.model.pipeline;

import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.signal.HashMixing;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Knows data by its content, so that a renamed, unzipped, converted or trimmed copy of a recording
 * is still the same data. A fingerprint is the hash of three samples in a row with their time;
 * which are kept depends on the hash alone, so every copy keeps the same ones.
 */
public final class DataFingerprints {
  private static final int ONE_IN = 64;
  private static final double MOST = 0.9;

  private DataFingerprints() {}

  /** Why {@code field} has seen {@code run} in training, if it has. */
  public static Optional<String> whySeen(Series run, TrainedField field) {
    Provenance provenance = field.provenance();
    Excerpt excerpt = Excerpt.of(run);
    for (Excerpt trained : provenance.trainedOn()) {
      if (trained.overlaps(excerpt)) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "%s: the model was trained on its seconds %.1f to %.1f",
                excerpt.recording(),
                trained.fromSeconds(),
                trained.toSeconds()));
      }
    }
    Set<String> filtered = of(run.map(field.layout().tickFilter()));
    boolean isCopy =
        !Collections.disjoint(filtered, provenance.fingerprints())
            || isMostlyIn(run, Set.copyOf(provenance.data().contentHashes()));
    return isCopy
        ? Optional.of(excerpt.recording() + ": the model was trained on a copy of it")
        : Optional.empty();
  }

  /**
   * Whether most of the messages of {@code run} are known, at any times. Less than most may be
   * chance: coarse signals, or a simulator that starts alike every time.
   */
  static boolean isMostlyIn(Series run, Set<String> contentHashes) {
    long known = run.contentHashes().stream().filter(contentHashes::contains).count();
    return known > MOST * run.contentHashes().size();
  }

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
      hash = HashMixing.add(hash, value);
    }
    return hash;
  }
}
