package io.diflo.node.output;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.PredictedField;
import io.diflo.node.monitor.ScoredWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/**
 * Integrates an Odometry's predicted twist into a path, from that topic's pose and in its frame.
 * The twist runs straight from one point of the horizon to the next, and a part of it that the
 * model does not predict counts as zero.
 */
final class PathForecast {

  private record Twist(Vector linear, Vector angular) {
    Twist towards(Twist other, double share) {
      return new Twist(
          linear.times(1 - share).plus(other.linear.times(share)),
          angular.times(1 - share).plus(other.angular.times(share)));
    }
  }

  private final WindowSpec windowSpec;
  private final Map<String, PredictedField> fieldsByPath;

  private PathForecast(WindowSpec windowSpec, Map<String, PredictedField> fieldsByPath) {
    this.windowSpec = windowSpec;
    this.fieldsByPath = fieldsByPath;
  }

  /** Of the first Odometry whose twist the model predicts, if there is one. */
  static Optional<PathForecast> of(FeatureLayout layout) {
    List<PredictedField> twists = PredictedField.twist(layout);
    if (twists.isEmpty()) {
      return Optional.empty();
    }

    return Optional.of(
        new PathForecast(
            layout.windowSpec(),
            twists.stream()
                .collect(
                    toUnmodifiableMap(f -> f.source().field(), f -> f, (first, same) -> first))));
  }

  /** The pose at the observation, then one for each point. Empty without a finite pose. */
  Optional<Message> message(long stampNanos, ScoredWindow reading) {
    return start(stampNanos, reading)
        .map(
            start ->
                Message.builder(Output.PATH.type())
                    .stamp(stampNanos)
                    .set("header.frame_id", start.frame())
                    .setMessages(
                        "poses",
                        poses(start, reading, reading.horizon()).stream()
                            .map(Pose::message)
                            .toList())
                    .build());
  }

  /** The path of each sample. Empty without a finite pose, or without samples. */
  Optional<Message> markers(long stampNanos, ScoredWindow reading) {
    return start(stampNanos, reading)
        .flatMap(
            start ->
                reading
                    .distribution()
                    .get()
                    .map(
                        futures ->
                            PathMarkers.of(
                                futures.samples().stream()
                                    .map(sample -> poses(start, reading, sample))
                                    .toList())));
  }

  /** The pose at the observation, carried on from the odometry's last. */
  Optional<Pose> start(long stampNanos, ScoredWindow reading) {
    Twist now = observed(reading);
    return reading
        .odometry()
        .map(Pose::in)
        .filter(Pose::isFinite)
        .map(last -> last.after(stampNanos - last.stampNanos(), now.linear(), now.angular()));
  }

  /** {@code start}, and then a pose for each point of {@code horizon}. */
  List<Pose> poses(Pose start, ScoredWindow reading, double[] horizon) {
    return integrate(start, observed(reading), point -> twist(field -> field.in(horizon, point)));
  }

  List<Pose> posesAtConstantTwist(Pose start, ScoredWindow reading) {
    Twist now = observed(reading);
    return integrate(start, now, point -> now);
  }

  private List<Pose> integrate(Pose start, Twist now, IntFunction<Twist> atPoint) {
    List<Pose> poses = new ArrayList<>(List.of(start));
    List<Integer> leads = windowSpec.leadTicks();
    Pose pose = start;
    Twist from = now;
    for (int point = 0; point < leads.size(); point++) {
      Twist to = atPoint.apply(point);
      int ticks = leads.get(point) - (point == 0 ? 0 : leads.get(point - 1));
      for (int tick = 0; tick < ticks; tick++) {
        Twist midway = from.towards(to, (tick + 0.5) / ticks);
        pose = pose.after(windowSpec.periodNanos(), midway.linear(), midway.angular());
      }
      poses.add(pose);
      from = to;
    }
    return poses;
  }

  private Twist observed(ScoredWindow reading) {
    return twist(field -> field.observed(reading));
  }

  private Twist twist(ToDoubleFunction<PredictedField> value) {
    return new Twist(vector("linear", value), vector("angular", value));
  }

  private Vector vector(String name, ToDoubleFunction<PredictedField> value) {
    ToDoubleFunction<String> along =
        axis -> {
          PredictedField field = fieldsByPath.get(PredictedField.TWIST + name + "." + axis);
          return field == null ? 0 : value.applyAsDouble(field);
        };
    return new Vector(along.applyAsDouble("x"), along.applyAsDouble("y"), along.applyAsDouble("z"));
  }
}
