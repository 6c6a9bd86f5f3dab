package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Pairs the states that were published with the verdicts that came back, and counts the stops. */
final class Tally {
  private record SentState(long stampNanos, long sentNanos) {}

  private final Deque<SentState> open = new ArrayDeque<>();
  private final Timings latencies = new Timings();
  private String lastReason = "";
  private int answeredClear;
  private int overruns;
  private int otherStops;

  /** Notes a state that completes a window, and so must get a verdict. */
  void sent(long stampNanos, long sentNanos) {
    open.add(new SentState(stampNanos, sentNanos));
  }

  /** A node that has fallen behind publishes only its newest all-clear, which covers all before. */
  void heard(Message status, long receivedNanos) {
    String reason = status.text("reason");
    long stampNanos = status.stampNanos().orElseThrow();
    while (!open.isEmpty() && open.getFirst().stampNanos() <= stampNanos) {
      latencies.add(receivedNanos - open.removeFirst().sentNanos());
      answeredClear += reason.isEmpty() ? 1 : 0;
    }
    if (!reason.isEmpty() && !reason.equals(lastReason)) {
      if (reason.equals(Reason.OVERRUN.toString())) {
        overruns++;
      } else {
        otherStops++;
      }
    }
    lastReason = reason;
  }

  Timings latencies() {
    return latencies;
  }

  int overruns() {
    return overruns;
  }

  boolean isOwedVerdicts() {
    return !open.isEmpty();
  }

  /**
   * Only an all-clear can overrun, so the count of overruns comes with the share that was clear. A
   * backlog that grows would show as a later median above an earlier one.
   */
  List<Result> summary(String task) {
    List<Result> results = new ArrayList<>(latencies.summary(task, "diflo"));
    int answered = latencies.count();
    results.add(
        new Result(task, "diflo", "p50_ms_first_fifth", latencies.part(0, 0.2).millisAt(0.5)));
    results.add(
        new Result(task, "diflo", "p50_ms_last_fifth", latencies.part(0.8, 1).millisAt(0.5)));
    results.add(new Result(task, "diflo", "verdicts", answered));
    results.add(new Result(task, "diflo", "clear_percent", 100.0 * answeredClear / answered));
    results.add(new Result(task, "diflo", "overrun_stops", overruns));
    results.add(new Result(task, "diflo", "other_stops", otherStops));
    return results;
  }
}
