package io.diflo.model.signal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One number that the model watches. It comes from a field of a topic, a column of a CSV file, or
 * either, so that a model trained on logs can run live.
 *
 * @param inputOnly whether it only conditions the prediction, as a command does
 * @param timeoutSeconds how long its last value may stand in for a new one
 * @param formula how it is computed, if it is not taken as it comes. Its field and column then read
 *     like {@code sin(yaw)}, so that nothing takes its prediction for one of the field itself.
 * @param control present for a command, a flag or a mode
 */
public record Channel(
    String name,
    Optional<Source> source,
    Optional<String> column,
    boolean inputOnly,
    double timeoutSeconds,
    Optional<Formula> formula,
    // A checkpoint is found by the hash of its job's JSON, which an absent control must not move.
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Control> control) {

  /** A measured channel that is taken as it comes. */
  public Channel(
      String name,
      Optional<Source> source,
      Optional<String> column,
      boolean inputOnly,
      double timeoutSeconds) {
    this(name, source, column, inputOnly, timeoutSeconds, Optional.empty(), Optional.empty());
  }

  /**
   * A field path, such as {@code twist.twist.linear.x}, in the messages of a topic.
   *
   * @param frame the {@link Message#frame()} of the messages that count, if not all do
   */
  public record Source(String topic, String field, Optional<String> frame) {}

  /** The channel that {@code operation} makes of this one and, for a product, {@code other}. */
  public Channel derive(Formula.Operation operation, double fullTurn, List<Channel> other) {
    List<Channel> operands = Stream.concat(Stream.of(this), other.stream()).toList();
    List<String> fields =
        operands.stream().flatMap(c -> c.source.stream()).map(Source::field).toList();
    List<String> columns = operands.stream().flatMap(c -> c.column.stream()).toList();
    return new Channel(
        operation.text(operands.stream().map(Channel::name).toList()),
        source.map(s -> new Source(s.topic(), operation.text(fields), s.frame())),
        column.map(c -> operation.text(columns)),
        inputOnly,
        timeoutSeconds,
        Optional.of(new Formula(operation, fullTurn, fields, columns)),
        control);
  }
}
