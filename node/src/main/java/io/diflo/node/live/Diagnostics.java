package io.diflo.node.live;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.node.ros.Publisher;
import java.util.List;
import java.util.Optional;

/** Repeats the status on {@code /diagnostics}: each second, and when the verdict changes. */
final class Diagnostics {
  private static final MessageType ARRAY = BuiltInTypes.get("diagnostic_msgs/DiagnosticArray");
  private static final MessageType STATUS = BuiltInTypes.get("diagnostic_msgs/DiagnosticStatus");
  private static final MessageType PAIR = BuiltInTypes.get("diagnostic_msgs/KeyValue");
  private static final long PERIOD_NANOS = 1_000_000_000;

  private final Publisher publisher;
  private final String name;
  private final RosClock clock;
  private final boolean shadow;
  private Optional<Reason> published = Optional.empty();
  private boolean publishedCaution;
  private long publishedNanos;

  Diagnostics(Publisher publisher, String fullName, RosClock clock, boolean shadow) {
    this.shadow = shadow;
    this.publisher = publisher;
    this.clock = clock;
    name = fullName.substring(1) + (shadow ? ": shadow mode" : ": safety stop");
  }

  /**
   * Publishes if it is due.
   *
   * @param status {@code announcement} as on {@code ~/status}
   * @param gateFault why the base may not hear the gate, which is an error whatever the verdict
   */
  void follow(
      Announcement announcement, Message status, Optional<String> gateFault, long steadyNanos) {
    Optional<Reason> reason = announcement.stop().map(Stop::reason);
    boolean same = reason.equals(published) && announcement.caution() == publishedCaution;
    if (same && steadyNanos - publishedNanos < PERIOD_NANOS) {
      return;
    }
    published = reason;
    publishedCaution = announcement.caution();
    publishedNanos = steadyNanos;
    Message diagnosis =
        Message.builder(STATUS)
            .set("level", STATUS.constant(gateFault.isPresent() ? "ERROR" : level(announcement)))
            .set("name", name)
            .set(
                "message",
                message(announcement)
                    + gateFault.map("; the base may miss a stop: %s"::formatted).orElse(""))
            .set("hardware_id", status.text("model_id"))
            .setMessages("values", values(status, announcement.caution()))
            .build();
    publisher.publish(
        Message.builder(ARRAY)
            .stamp(clock.nowNanos())
            .setMessages("status", List.of(diagnosis))
            .build());
  }

  private String message(Announcement announcement) {
    boolean near = announcement.caution() && announcement.verdict().cause().isEmpty();
    return announcement.summary(shadow)
        + (near ? "; caution: the scores are near a stop" : "")
        + announcement.warning().map("; %s"::formatted).orElse("");
  }

  private String level(Announcement announcement) {
    if (shadow) {
      return "WARN";
    }
    if (announcement.stop().isPresent()) {
      return announcement.stop().get().reason() == Reason.WARMING_UP ? "WARN" : "ERROR";
    }
    return announcement.caution() || announcement.warning().isPresent() ? "WARN" : "OK";
  }

  private List<Message> values(Message status, boolean caution) {
    return List.of(
        pair(shadow ? "would_stop" : "stop", status.bool("stop")),
        pair("reason", status.text("reason")),
        pair("latched", status.bool("latched")),
        pair("risk", status.number("risk")),
        pair("s_dot", status.number("s_dot")),
        pair("override_left", status.number("override_left")),
        pair("refused_reset", status.text("refused_reset")),
        pair("refused_override", status.text("refused_override")),
        pair("caution", caution));
  }

  private static Message pair(String key, Object value) {
    return Message.builder(PAIR).set("key", key).set("value", value.toString()).build();
  }
}
