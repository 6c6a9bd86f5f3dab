package io.diflo.model.folder;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Formula;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.window.ChannelNorms;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import io.diflo.model.window.WindowSpec;
import java.util.List;
import java.util.Optional;

/** The channels, the window and the scaling as {@code model.json} has had them since format 1. */
record StoredLayout(StoredInputs inputs, StoredWindow framing, StoredScaling scaling) {
  static StoredLayout of(FeatureLayout layout) {
    WindowSpec window = layout.windowSpec();
    return new StoredLayout(
        new StoredInputs(
            layout.inputs().channels().stream().map(StoredChannel::of).toList(),
            layout.inputs().topics().stream().map(StoredTopic::of).toList()),
        new StoredWindow(
            window.periodNanos(), window.averageSeconds(), window.lagTicks(), window.leadTicks()),
        new StoredScaling(
            layout.scaling().ranges().stream()
                .map(range -> new StoredRange(range.center(), range.radius()))
                .toList()));
  }

  /** The parameters are what later formats have added. */
  FeatureLayout restore(
      List<Integer> residualLagTicks,
      int roughnessTicks,
      List<ChannelNorms> norms,
      List<StoredControl> controls) {
    return new FeatureLayout(
        new Inputs(
            inputs.channels.stream().map(channel -> channel.restore(controls)).toList(),
            inputs.topics.stream().map(StoredTopic::restore).toList()),
        new WindowSpec(
            framing.periodNanos,
            framing.averageSeconds,
            framing.lagTicks,
            framing.leadTicks,
            residualLagTicks,
            roughnessTicks),
        new Scaling(
            scaling.ranges.stream()
                .map(range -> new Scaling.Range(range.center, range.radius))
                .toList()),
        norms);
  }

  record StoredInputs(List<StoredChannel> channels, List<StoredTopic> topics) {}

  record StoredWindow(
      long periodNanos,
      List<Double> averageSeconds,
      List<Integer> lagTicks,
      List<Integer> leadTicks) {}

  record StoredScaling(List<StoredRange> ranges) {}

  record StoredRange(double center, double radius) {}

  record StoredSource(String topic, String field, Optional<String> frame) {}

  record StoredChannel(
      String name,
      Optional<StoredSource> source,
      Optional<String> column,
      boolean inputOnly,
      double timeoutSeconds,
      Optional<StoredFormula> formula) {
    static StoredChannel of(Channel channel) {
      return new StoredChannel(
          channel.name(),
          channel.source().map(s -> new StoredSource(s.topic(), s.field(), s.frame())),
          channel.column(),
          channel.inputOnly(),
          channel.timeoutSeconds(),
          channel.formula().map(StoredFormula::of));
    }

    Channel restore(List<StoredControl> controls) {
      return new Channel(
          name,
          source.map(s -> new Channel.Source(s.topic, s.field, s.frame)),
          column,
          inputOnly,
          timeoutSeconds,
          formula.map(StoredFormula::restore),
          controls.stream()
              .filter(c -> c.channel().equals(name))
              .findFirst()
              .map(StoredControl::restore));
    }
  }

  enum StoredOperation {
    SIN,
    COS,
    RATE,
    PRODUCT
  }

  record StoredFormula(
      StoredOperation operation, double fullTurn, List<String> fields, List<String> columns) {
    static StoredFormula of(Formula formula) {
      StoredOperation operation =
          switch (formula.operation()) {
            case SIN -> StoredOperation.SIN;
            case COS -> StoredOperation.COS;
            case RATE -> StoredOperation.RATE;
            case PRODUCT -> StoredOperation.PRODUCT;
          };
      return new StoredFormula(operation, formula.fullTurn(), formula.fields(), formula.columns());
    }

    Formula restore() {
      Formula.Operation restored =
          switch (operation) {
            case SIN -> Formula.Operation.SIN;
            case COS -> Formula.Operation.COS;
            case RATE -> Formula.Operation.RATE;
            case PRODUCT -> Formula.Operation.PRODUCT;
          };
      return new Formula(restored, fullTurn, fields, columns);
    }
  }

  record StoredTopic(String name, String typeName, String definition, boolean stamped) {
    static StoredTopic of(InputTopic topic) {
      return new StoredTopic(topic.name(), topic.typeName(), topic.definition(), topic.stamped());
    }

    InputTopic restore() {
      return new InputTopic(name, typeName, definition, stamped);
    }
  }
}
