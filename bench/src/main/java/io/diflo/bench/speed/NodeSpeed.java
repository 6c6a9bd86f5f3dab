package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.model.device.Device;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.WindowSpec;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/**
 * Measures a node from outside, from its start on. A latency runs from a state's publication here,
 * over DDS on the loopback interface, to the arrival of the {@code ~/status} that judges it.
 *
 * @param run the command that starts a node, up to its model
 */
record NodeSpeed(List<String> run, SimulatedModel arm, Device device) {
  private static final Duration MAX_WARM_UP = Duration.ofSeconds(10);

  /** Memory is read at the end of each of this many parts of a run. */
  private static final int PARTS = 5;

  /** Which of the node's topics have a subscriber. */
  enum Audience {
    VERDICTS,
    EVERYTHING
  }

  List<Result> measure(String task, int statesHz, Audience audience, Duration time) {
    WindowSpec windowSpec = arm.model().layout().windowSpec();
    List<Result> cost = new ArrayList<>();
    ObjDoubleConsumer<String> note = (metric, v) -> cost.add(new Result(task, "diflo", metric, v));
    try (Transport transport = NodeProcess.TRANSPORTS.openTool("bench");
        Driver driver = new Driver(transport, statesHz, windowSpec.periodNanos(), this::start)) {
      NodeProcess node = driver.node();
      note.accept("start_to_heartbeat_s", driver.secondsUntilHeartbeat());
      if (audience == Audience.EVERYTHING) {
        driver.listenToAll();
      }
      note.accept("start_to_score_s", driver.secondsUntil("no score", s -> s.number("s_dot") >= 0));
      note.accept("history_s", windowSpec.historyTicks() / windowSpec.rateHz());
      driver.secondsUntil("no all-clear", status -> !status.bool("stop"));
      note.accept("warm_up_overrun_stops", warmUp(driver, time).overruns());

      Tally tally = new Tally();
      Duration busyBefore = node.busyTime();
      long startNanos = System.nanoTime();
      for (int part = 1; part <= PARTS; part++) {
        driver.drive(time.dividedBy(PARTS), tally);
        note.accept("rss_mb_at_" + 100 * part / PARTS + "_percent", node.residentMegabytes());
      }
      double busySeconds = Nanos.toSeconds(node.busyTime().minus(busyBefore).toNanos());
      double seconds = Nanos.toSeconds(System.nanoTime() - startNanos);
      driver.finish(tally);
      note.accept("rss_mb_peak", node.peakResidentMegabytes());
      note.accept("cpu_percent", 100 * busySeconds / seconds);
      List<Result> results = new ArrayList<>(tally.summary(task));
      results.addAll(cost);
      return results;
    }
  }

  /** The same latency of a {@link BareEcho} in the node's place, which answers every state. */
  static List<Result> bareEcho(String task, int statesHz, Duration time) {
    long periodNanos = Nanos.of(1.0 / statesHz);
    try (Transport transport = NodeProcess.TRANSPORTS.openTool("bench");
        Driver driver = new Driver(transport, statesHz, periodNanos, NodeProcess::bareEcho)) {
      driver.secondsUntil("no answer", status -> true);
      warmUp(driver, time);
      Tally tally = new Tally();
      driver.drive(time, tally);
      driver.finish(tally);
      return tally.latencies().summary(task, "bare_echo");
    }
  }

  private static Tally warmUp(Driver driver, Duration time) {
    Tally tally = new Tally();
    driver.drive(time.compareTo(MAX_WARM_UP) < 0 ? time : MAX_WARM_UP, tally);
    return tally;
  }

  private NodeProcess start() {
    List<String> command = new ArrayList<>(run);
    command.addAll(List.of(arm.folder().toString(), "--device=" + device.name()));
    command.add("--state-dir=" + arm.folder() + "_state");
    return NodeProcess.diflo(command);
  }
}
