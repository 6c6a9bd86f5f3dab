package io.diflo.node.monitor;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * A predicted channel that comes from a topic, and its place in a {@link ScoredWindow}.
 *
 * @param channel its index among all channels
 * @param column its index among the {@code columns} predicted channels
 */
public record PredictedField(Channel.Source source, int channel, int column, int columns) {
  static final String ODOMETRY = "nav_msgs/msg/Odometry";

  /** How the paths of an Odometry's twist begin. */
  public static final String TWIST = "twist.twist.";

  /** The parts of the twist of the first Odometry whose twist the model predicts. */
  public static List<PredictedField> twist(FeatureLayout layout) {
    List<PredictedField> all =
        in(layout, ODOMETRY).stream().filter(f -> f.source().field().startsWith(TWIST)).toList();
    return all.stream()
        .filter(field -> field.source().topic().equals(all.get(0).source().topic()))
        .filter(field -> field.source().frame().equals(all.get(0).source().frame()))
        .toList();
  }

  /** Those that come from topics of one type, in the model's order. */
  public static List<PredictedField> in(FeatureLayout layout, String typeName) {
    List<String> topics =
        layout.inputs().topics().stream()
            .filter(topic -> topic.typeName().equals(typeName))
            .map(InputTopic::name)
            .toList();
    int[] predicted = layout.predictedIndices();
    List<PredictedField> fields = new ArrayList<>();
    for (int column = 0; column < predicted.length; column++) {
      var source = layout.inputs().channels().get(predicted[column]).source();
      if (source.isPresent() && topics.contains(source.get().topic())) {
        fields.add(new PredictedField(source.get(), predicted[column], column, predicted.length));
      }
    }
    return List.copyOf(fields);
  }

  public double observed(ScoredWindow reading) {
    return reading.observed()[channel];
  }

  public double predicted(ScoredWindow reading, int point) {
    return in(reading.horizon(), point);
  }

  /** Its value at one point of a horizon, such as a sampled one. */
  public double in(double[] horizon, int point) {
    return horizon[point * columns + column];
  }
}
