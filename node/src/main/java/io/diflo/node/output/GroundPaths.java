package io.diflo.node.output;

import io.diflo.model.window.FeatureLayout;
import io.diflo.node.monitor.ScoredWindow;
import java.util.List;
import java.util.Optional;

/** The paths that the node publishes, seen from above in the odometry's frame. Immutable. */
public final class GroundPaths {
  /** A position without its height. */
  public record Position(double xMetres, double yMetres) {}

  private final PathForecast forecast;

  private GroundPaths(PathForecast forecast) {
    this.forecast = forecast;
  }

  /** Empty unless the model predicts the twist of an Odometry. */
  public static Optional<GroundPaths> of(FeatureLayout layout) {
    return PathForecast.of(layout).map(GroundPaths::new);
  }

  /** Where the odometry puts the robot at the window's stamp. Empty without a finite pose. */
  public Optional<Position> position(long stampNanos, ScoredWindow reading) {
    return forecast.start(stampNanos, reading).map(GroundPaths::fromAbove);
  }

  /**
   * That position, then one for each point of {@code horizon}, which is the window's prediction or
   * one of its samples. Empty without a finite pose.
   */
  public List<Position> path(long stampNanos, ScoredWindow reading, double[] horizon) {
    return forecast.start(stampNanos, reading).stream()
        .flatMap(start -> forecast.poses(start, reading, horizon).stream())
        .map(GroundPaths::fromAbove)
        .toList();
  }

  private static Position fromAbove(Pose pose) {
    return new Position(pose.position().x(), pose.position().y());
  }
}
