package io.diflo.bench.robots;

import io.diflo.bench.Result;
import io.diflo.bench.Scratch;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.device.Device;
import io.diflo.model.horizon.Recipe;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.sim.Robot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Compares diflo with its own parts, the paper's recipe and classical detectors, on recorded and
 * simulated robots. Every detector gets the same channels, normal runs and stop policy.
 *
 * @param seeds how many times each set is split and trained on
 * @param enduranceHours how long a simulated robot then runs on in good health
 * @param withBaselines whether the other detectors are measured too, which takes most of the time
 * @param cache where trained fields are kept for later runs
 */
public record RobotsBench(
    Stage stage,
    Recipe recipe,
    int seeds,
    double enduranceHours,
    boolean withBaselines,
    Device device,
    Optional<Path> cache) {

  /**
   * Measures the set in {@code folder}, one of {@link #setsIn}, on the channels of {@code config}.
   */
  public List<Result> recorded(Path folder, Optional<RobotConfig> config, InstalledTypes types) {
    try (Scratch scratch = Scratch.create()) {
      return measure(RecordedSets.read(folder, stage, config, types), scratch);
    }
  }

  /** Measures prediction and false stops on recordings without faults. */
  public List<Result> normal(List<Recording> recordings, Optional<RobotConfig> config) {
    try (Scratch scratch = Scratch.create()) {
      return measure(RecordedSets.ofNormal(recordings, config), scratch);
    }
  }

  public List<Result> simulated(Robot robot) {
    try (Scratch scratch = Scratch.create()) {
      return measure(SimulatedSets.record(robot, stage, scratch.folder()), scratch);
    }
  }

  private List<Result> measure(RobotSet set, Scratch scratch) {
    return new SetBench(this, set, FieldCache.under(cache.orElse(scratch.folder()))).run();
  }

  /** {@code data} itself if it is a set of recordings, or else the sets in it. */
  public static List<Path> setsIn(Path data) {
    return RecordedSets.in(data);
  }

  /** Each detector over several sets: the mean of its shares of faults, and all its false stops. */
  public static List<Result> summary(List<Result> sets) {
    List<Result> summary = new ArrayList<>();
    for (String method :
        sets.stream()
            .filter(r -> r.metric().equals("caught"))
            .map(Result::method)
            .distinct()
            .toList()) {
      double[] faults = values(sets, method, "faults").toArray();
      for (String metric : List.of("caught", "caught_matched")) {
        double[] caught = values(sets, method, metric).toArray();
        double percent = 0;
        for (int set = 0; set < faults.length; set++) {
          percent += 100 * caught[set] / faults[set] / faults.length;
        }
        summary.add(new Result("all_recorded", method, "mean_percent_" + metric, percent));
      }
      for (String metric : List.of("normal_runs", "normal_runs_stopped")) {
        summary.add(new Result("all_recorded", method, metric, values(sets, method, metric).sum()));
      }
    }
    return summary;
  }

  private static DoubleStream values(List<Result> results, String method, String metric) {
    return results.stream()
        .filter(result -> result.method().equals(method) && result.metric().equals(metric))
        .mapToDouble(Result::value);
  }
}
