package io.diflo.node.mqtt;

import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import java.util.List;
import java.util.Optional;

/** A verdict, and when the node announced it on the steady clock and on the wall clock. */
record TimedVerdict(Assessment assessment, long steadyNanos, long unixMillis) {
  static TimedVerdict now(Assessment assessment) {
    return new TimedVerdict(assessment, System.nanoTime(), System.currentTimeMillis());
  }

  /** Empty for the all-clear. */
  Optional<Reason> reason() {
    return assessment.stop().map(Stop::reason);
  }

  /** Whether the two differ at most in their detail and scores. */
  boolean saysTheSameAs(TimedVerdict other) {
    return reason().equals(other.reason())
        && blame().equals(other.blame())
        && assessment.caution() == other.assessment.caution();
  }

  /** It follows a stop's first announcement. */
  private List<String> blame() {
    return assessment.stop().map(Stop::blame).orElse(List.of());
  }
}
