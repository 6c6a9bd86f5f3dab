package io.diflo.node.ros;

import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.schema.MessageType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Asks discovery why a subscription hears nothing. */
public final class SilenceDiagnosis {
  private SilenceDiagnosis() {}

  /**
   * The cause in one line that names the topic: it has no publisher, its publishers use another
   * type, or their quality of service does not suit the transport's subscription. Empty if a
   * suitable publisher is there, and so is itself silent.
   *
   * <p>It reads what discovery already knows and never waits for the network, so the receiving
   * thread may ask. Discovery takes a second or two to learn of publishers after a start.
   */
  public static Optional<String> whyNothingArrives(
      Transport transport, String topic, MessageType type) {
    List<Advertisement> all = transport.advertisements();
    List<String> types = sorted(all, each -> each.topic().equals(topic), Advertisement::type);
    if (types.isEmpty()) {
      return Optional.of(topic + " has no publisher; " + advice(all, topic, type));
    }
    if (!types.contains(type.name())) {
      return Optional.of(
          topic + " is published as " + String.join(" and ", types) + ", not as " + type.name());
    }
    return transport
        .incompatiblePolicy(topic)
        .map(policy -> topic + " has a publisher whose QoS is incompatible in " + policy);
  }

  private static String advice(List<Advertisement> all, String topic, MessageType type) {
    List<String> others = sorted(all, each -> !each.own(), Advertisement::topic);
    if (others.isEmpty()) {
      return "no other node publishes anything, " + EmptyGraph.advice(System.getenv());
    }
    List<String> ofType =
        sorted(all, each -> !each.own() && each.type().equals(type.name()), Advertisement::topic);
    return Spelling.closest(topic, ofType)
        .or(() -> Spelling.closest(topic, others))
        .map(similar -> "did you mean " + similar + "?")
        .or(() -> ofType.stream().findFirst().map(other -> other + " has the same type"))
        .orElse("no other topic carries " + type.name() + " either");
  }

  private static List<String> sorted(
      List<Advertisement> all,
      Predicate<Advertisement> wanted,
      Function<Advertisement, String> name) {
    return all.stream().filter(wanted).map(name).distinct().sorted().toList();
  }
}
