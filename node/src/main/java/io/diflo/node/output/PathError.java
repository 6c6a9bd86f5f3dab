package io.diflo.node.output;

import io.diflo.model.window.FeatureLayout;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Follows replays, and measures how far the end of each predicted path lies from where the odometry
 * then put the robot, beside a path that holds the twist. For one thread.
 */
public final class PathError {
  /** Distances in metres. */
  public record Quantiles(double medianMetres, double p95Metres) {}

  /** The errors at the end of the horizon. */
  public record Errors(Quantiles model, Quantiles constantTwist) {}

  private record Ends(long stampNanos, Vector predicted, Vector held) {}

  private final PathForecast forecast;
  private final List<Double> ofModel = new ArrayList<>();
  private final List<Double> ofConstantTwist = new ArrayList<>();

  private PathError(PathForecast forecast) {
    this.forecast = forecast;
  }

  /** Empty unless the model predicts the twist of an Odometry. */
  public static Optional<PathError> of(FeatureLayout layout) {
    return PathForecast.of(layout).map(PathError::new);
  }

  /** A listener for the assessments of one recording. */
  public Consumer<Assessment> newRun() {
    Deque<Ends> waiting = new ArrayDeque<>();
    return tick ->
        tick.reading().ifPresent(reading -> add(tick.at().stampNanos(), reading, waiting));
  }

  /** Empty if no path has been followed to its end. */
  public Optional<Errors> errors() {
    return ofModel.isEmpty()
        ? Optional.empty()
        : Optional.of(new Errors(quantiles(ofModel), quantiles(ofConstantTwist)));
  }

  private void add(long stampNanos, ScoredWindow reading, Deque<Ends> waiting) {
    Optional<Pose> start = forecast.start(stampNanos, reading);
    if (start.isEmpty()) {
      return;
    }
    while (!waiting.isEmpty() && waiting.getFirst().stampNanos <= stampNanos) {
      Ends ends = waiting.removeFirst();
      if (ends.stampNanos == stampNanos) {
        ofModel.add(distance(ends.predicted, start.get().position()));
        ofConstantTwist.add(distance(ends.held, start.get().position()));
      }
    }
    List<Pose> predicted = forecast.poses(start.get(), reading, reading.horizon());
    List<Pose> held = forecast.posesAtConstantTwist(start.get(), reading);
    Pose end = predicted.get(predicted.size() - 1);
    waiting.addLast(
        new Ends(end.stampNanos(), end.position(), held.get(held.size() - 1).position()));
  }

  private static double distance(Vector a, Vector b) {
    Vector between = a.plus(b.times(-1));
    return Math.sqrt(between.dot(between));
  }

  private static Quantiles quantiles(List<Double> errors) {
    List<Double> sorted = errors.stream().sorted().toList();
    return new Quantiles(sorted.get(sorted.size() / 2), sorted.get((int) (0.95 * sorted.size())));
  }
}
