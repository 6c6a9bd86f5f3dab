package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.bench.speed.NodeProcess.Address;
import io.diflo.model.device.Device;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.WindowSpec;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
    return measure(task, statesHz, audience, time, List::of);
  }

  /** With a {@link #bareEcho} at the same time, since a host's load can double either latency. */
  List<Result> measureBesideEcho(String task, int statesHz, Duration time) {
    return measure(task, statesHz, Audience.VERDICTS, time, () -> bareEcho(task, statesHz, time));
  }

  /** {@code beside} runs on another thread, once the node has started. */
  private List<Result> measure(
      String task, int statesHz, Audience audience, Duration time, Supplier<List<Result>> beside) {
    WindowSpec windowSpec = arm.model().layout().windowSpec();
    var pace = new Driver.Pace(Nanos.of(1.0 / statesHz), 0, windowSpec.periodNanos());
    List<Result> cost = new ArrayList<>();
    ObjDoubleConsumer<String> note = (metric, v) -> cost.add(new Result(task, "diflo", metric, v));
    try (Transport transport = NodeProcess.TRANSPORTS.openTool("bench");
        Driver driver = new Driver(transport, Address.DIFLO, pace, this::start)) {
      note.accept("start_to_heartbeat_s", driver.secondsUntilHeartbeat());
      if (audience == Audience.EVERYTHING) {
        driver.listenToAll();
      }
      note.accept("start_to_score_s", driver.secondsUntil("no score", s -> s.number("s_dot") >= 0));
      note.accept("history_s", windowSpec.historyTicks() / windowSpec.rateHz());
      driver.secondsUntil("no all-clear", status -> !status.bool("stop"));
      return new OrderedJobs(2)
          .both(
              () -> steadyState(driver, time, note).summary(task),
              beside,
              (latencies, other) ->
                  Stream.of(latencies, cost, other).flatMap(List::stream).toList());
    }
  }

  private static Tally steadyState(Driver driver, Duration time, ObjDoubleConsumer<String> note) {
    NodeProcess node = driver.node();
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
    note.accept("rss_mb_in_files", node.residentFileMegabytes());
    note.accept("cpu_percent", 100 * busySeconds / seconds);
    return tally;
  }

  /**
   * The same latency of a {@link BareEcho}, which answers every state. Its states go out halfway
   * between a node's, so that the two never compete.
   */
  static List<Result> bareEcho(String task, int statesHz, Duration time) {
    long periodNanos = Nanos.of(1.0 / statesHz);
    var pace = new Driver.Pace(periodNanos, periodNanos / 2, periodNanos);
    try (Transport transport = NodeProcess.TRANSPORTS.openTool("bench_echo");
        Driver driver = new Driver(transport, Address.ECHO, pace, NodeProcess::bareEcho)) {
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
