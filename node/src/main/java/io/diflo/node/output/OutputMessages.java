package io.diflo.node.output;

import io.diflo.calibration.ConformalScores;
import io.diflo.model.distribution.Distribution;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Nanos;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import java.util.List;
import java.util.Optional;

/** Serializes a model's assessments as ROS 2 messages. Immutable, so any thread may use it. */
public final class OutputMessages {
  private static final Message TRUE = bool(true);
  private static final Message FALSE = bool(false);

  private final String modelId;
  private final double sampleThreshold;
  private final List<String> channels;
  private final double[] leadSeconds;
  private final Optional<JointForecast> joints;
  private final Optional<PathForecast> path;
  private final boolean hasBands;

  public OutputMessages(Model model) {
    modelId = model.id();
    sampleThreshold =
        new ConformalScores(model.thresholds().scores())
            .threshold(ConformalScores.PER_SAMPLE_ALPHA);
    channels = model.layout().predictedChannels().stream().map(Channel::name).toList();
    WindowSpec windowSpec = model.layout().windowSpec();
    leadSeconds =
        windowSpec.leadTicks().stream().mapToDouble(t -> t / windowSpec.rateHz()).toArray();
    joints = JointForecast.of(model.layout());
    path = PathForecast.of(model.layout());
    hasBands = model.thresholds().bands().isPresent();
  }

  /** Whether this model has anything to say on {@code output}. */
  public boolean has(Output output) {
    return switch (output) {
      case JOINT_TRAJECTORY -> joints.isPresent();
      case PATH -> path.isPresent();
      case BANDS, SAMPLES -> hasBands;
      case SAMPLED_PATHS -> hasBands && path.isPresent();
      default -> true;
    };
  }

  public static Message safetyStop(boolean stop) {
    return stop ? TRUE : FALSE;
  }

  public static Message caution(boolean on) {
    return on ? TRUE : FALSE;
  }

  private static Message bool(boolean value) {
    return Message.builder(Output.SAFETY_STOP.type()).set("data", value).build();
  }

  /** The status of {@code verdict}, with the stamp and the scores of {@code assessment}. */
  public Message status(Assessment assessment, SafetyVerdict verdict) {
    Optional<Stop> stop = verdict.cause();
    String detail =
        stop.map(s -> verdict.isOverridden() ? "overridden, " + s : s.detail()).orElse("");
    Optional<ScoredWindow> reading = assessment.reading();
    return Message.builder(Output.STATUS.type())
        .stamp(assessment.at().stampNanos())
        .set("stop", verdict.stop().isPresent())
        .set("reason", verdict.stop().map(s -> s.reason().toString()).orElse(""))
        .set("detail", detail)
        .set("latched", stop.filter(Stop::latched).isPresent())
        .setTexts("blame", stop.map(Stop::blame).orElse(List.of()))
        .set("refused_reset", verdict.refusedReset().orElse(""))
        .set("s_dot", reading.map(ScoredWindow::score).orElse(Double.NaN))
        .set("s_dot_threshold", sampleThreshold)
        .set("p_value", reading.map(ScoredWindow::pValue).orElse(Double.NaN))
        .set("risk", reading.map(r -> r.risk().orElse(Double.NaN)).orElse(Double.NaN))
        .set("model_id", modelId)
        .set("override_left", Nanos.toSeconds(verdict.overrideLeft().toNanos()))
        .set("refused_override", verdict.refusedOverride().orElse(""))
        .build();
  }

  /** The message about the window of {@code assessment} on this output, if there is one. */
  public Optional<Message> reading(Output output, Assessment assessment) {
    boolean trusted = assessment.stop().isEmpty();
    if (assessment.reading().isEmpty() || (output.isWithheldDuringStop() && !trusted)) {
      return Optional.empty();
    }
    ScoredWindow reading = assessment.reading().get();
    if (output.isPredicted() && reading.horizon().length == 0) {
      return Optional.empty();
    }
    long stampNanos = assessment.at().stampNanos();
    return switch (output) {
      case SAFETY_STOP, STATUS, CAUTION, SUMMARY -> Optional.empty();
      case S_DOT -> Optional.of(number(output, reading.score()));
      case RISK ->
          reading.risk().isPresent()
              ? Optional.of(number(output, reading.risk().getAsDouble()))
              : Optional.empty();
      case PREDICTION -> Optional.of(prediction(stampNanos, reading, trusted));
      case JOINT_TRAJECTORY -> joints.map(forecast -> forecast.message(stampNanos, reading));
      case PATH -> path.flatMap(forecast -> forecast.message(stampNanos, reading));
      case BANDS -> reading.distribution().get().map(d -> bands(stampNanos, reading, d, trusted));
      case SAMPLES -> reading.distribution().get().map(d -> samples(stampNanos, d, trusted));
      case SAMPLED_PATHS -> path.flatMap(forecast -> forecast.markers(stampNanos, reading));
    };
  }

  private Message prediction(long stampNanos, ScoredWindow reading, boolean trusted) {
    return horizon(Output.PREDICTION, stampNanos, trusted)
        .set("s_dot", reading.score())
        .set("values", reading.horizon())
        .build();
  }

  private Message bands(
      long stampNanos, ScoredWindow reading, Distribution bands, boolean trusted) {
    return horizon(Output.BANDS, stampNanos, trusted)
        .set("coverage", Distribution.COVERAGE)
        .set("values", reading.horizon())
        .set("low", bands.low())
        .set("high", bands.high())
        .build();
  }

  private Message samples(long stampNanos, Distribution futures, boolean trusted) {
    return horizon(Output.SAMPLES, stampNanos, trusted)
        .set("count", futures.samples().size())
        .set("values", joined(futures.samples()))
        .build();
  }

  private static double[] joined(List<double[]> samples) {
    int length = samples.get(0).length;
    double[] all = new double[samples.size() * length];
    for (int k = 0; k < samples.size(); k++) {
      System.arraycopy(samples.get(k), 0, all, k * length, length);
    }
    return all;
  }

  private Message.Builder horizon(Output output, long stampNanos, boolean trusted) {
    return Message.builder(output.type())
        .stamp(stampNanos)
        .set("trusted", trusted)
        .setTexts("channels", channels)
        .set("time_from_start", leadSeconds);
  }

  private static Message number(Output output, double value) {
    return Message.builder(output.type()).set("data", value).build();
  }
}
