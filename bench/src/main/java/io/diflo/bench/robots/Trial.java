package io.diflo.bench.robots;

import io.diflo.msgs.recording.Recording;
import java.util.Optional;

/**
 * A run that no detector has seen. It is normal until the onset, and faulty from then on.
 *
 * @param onsetSeconds infinite for a normal run
 * @param culprit the channel at fault, if it is a single one
 */
record Trial(Recording recording, String fault, double onsetSeconds, Optional<String> culprit) {
  static Trial normal(Recording recording) {
    return new Trial(recording, "", Double.POSITIVE_INFINITY, Optional.empty());
  }

  boolean isFaulty() {
    return Double.isFinite(onsetSeconds);
  }
}
