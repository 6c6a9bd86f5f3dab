package io.diflo.node.mqtt;

import io.diflo.model.folder.Model;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.fleet.Header;
import io.diflo.msgs.fleet.Prediction;
import io.diflo.msgs.fleet.Score;
import io.diflo.msgs.fleet.Verdict;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Serializes one session's assessments as Protobuf messages, and numbers them. For one thread. */
final class FleetMessages {
  private final long session;
  private final String modelId;
  private final List<String> channels;
  private final List<Double> leadSeconds;
  private final Map<FleetTopic, Long> sequences = new EnumMap<>(FleetTopic.class);

  FleetMessages(Model model, long session) {
    this.session = session;
    modelId = model.id();
    channels = model.layout().predictedChannels().stream().map(Channel::name).toList();
    WindowSpec windowSpec = model.layout().windowSpec();
    leadSeconds =
        windowSpec.leadTicks().stream().map(ticks -> ticks / windowSpec.rateHz()).toList();
  }

  Verdict will() {
    return verdict(Header.newBuilder().setSession(session), Verdict.State.STOP)
        .setReason("offline")
        .setDetail("the broker has lost the robot")
        .build();
  }

  Verdict stop(TimedVerdict offer, Stop stop) {
    return verdict(header(FleetTopic.VERDICT, offer), Verdict.State.STOP)
        .setReason(stop.reason().toString())
        .setDetail(stop.detail())
        .setLatched(stop.latched())
        .addAllBlame(stop.blame())
        .build();
  }

  Verdict clear(TimedVerdict offer) {
    return verdict(header(FleetTopic.VERDICT, offer), Verdict.State.CLEAR)
        .setCaution(offer.assessment().caution())
        .build();
  }

  /** What the broker retains in place of an all-clear. */
  Verdict unknown(TimedVerdict offer) {
    return verdict(header(FleetTopic.VERDICT, offer), Verdict.State.UNKNOWN)
        .setDetail("no stop is on record, and only a live verdict can say clear")
        .build();
  }

  Score score(TimedVerdict offer, ScoredWindow reading) {
    Score.Builder score =
        Score.newBuilder()
            .setHeader(header(FleetTopic.SCORE, offer))
            .setSDot(reading.score())
            .setPValue(reading.pValue());
    reading.risk().ifPresent(score::setRisk);
    return score.build();
  }

  Prediction prediction(TimedVerdict offer, ScoredWindow reading) {
    // Under an override the verdict is clear though the risk may be above 1.
    boolean known = reading.risk().stream().anyMatch(risk -> risk <= 1);
    Prediction.Builder prediction = Prediction.newBuilder();
    reading
        .distribution()
        .get()
        .ifPresent(
            bands ->
                prediction
                    .addAllLow(Arrays.stream(bands.low()).boxed().toList())
                    .addAllHigh(Arrays.stream(bands.high()).boxed().toList()));
    return prediction
        .setHeader(header(FleetTopic.PREDICTION, offer))
        .setTrusted(offer.reason().isEmpty() && known)
        .addAllChannels(channels)
        .addAllTimeFromStart(leadSeconds)
        .addAllValues(Arrays.stream(reading.horizon()).boxed().toList())
        .build();
  }

  private Verdict.Builder verdict(Header.Builder header, Verdict.State state) {
    return Verdict.newBuilder().setHeader(header).setState(state).setModelId(modelId);
  }

  private Header.Builder header(FleetTopic topic, TimedVerdict offer) {
    return Header.newBuilder()
        .setSession(session)
        .setSequence(sequences.merge(topic, 1L, Long::sum))
        .setStampNanos(offer.assessment().at().stampNanos())
        .setUnixMillis(offer.unixMillis());
  }
}
