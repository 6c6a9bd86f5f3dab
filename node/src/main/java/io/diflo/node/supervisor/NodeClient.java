package io.diflo.node.supervisor;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.arguments.Names;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A supervisor's line to one running node. It serves one question, on one thread. */
public final class NodeClient {
  private static final MessageType EMPTY = BuiltInTypes.get("std_msgs/Empty");
  private static final Duration POLL = Duration.ofMillis(50);

  private final Transport transport;
  private final Names node;
  private final Duration timeout;

  /** Each wait for the node lasts {@code timeout} at most. */
  public NodeClient(Transport transport, Names node, Duration timeout) {
    this.transport = transport;
    this.node = node;
    this.timeout = timeout;
  }

  /**
   * The node's next {@code ~/summary}. The subscription is volatile, so a node that has died or
   * frozen cannot answer with an old all-clear.
   *
   * @throws BadInputException if none comes
   */
  public Message summary() {
    String topic = Output.SUMMARY.topicOf(node.fullName());
    transport.subscribe(topic, Output.SUMMARY.type(), Qos.RELIABLE);
    return await(summary -> true).orElseThrow(this::silence);
  }

  /**
   * Sends one request, and waits for the node to answer it.
   *
   * @return why it was refused; empty if it was granted
   * @throws BadInputException if the node does not answer
   */
  public Optional<String> send(OperatorRequest request) {
    // Advertised first, so that a node which has found the subscription has found this too.
    Publisher requests = transport.publisher(node.topic(request.topic()), EMPTY, Qos.RELIABLE);
    if (summary().bool("shadow")) {
      return Optional.of(OperatorRequest.REFUSAL_IN_SHADOW_MODE);
    }
    long answered =
        await(summary -> requests.subscribers() > 0)
            .orElseThrow(
                () ->
                    unanswered(
                        "does not listen on " + node.topic(request.topic()) + "; is it remapped?"))
            .integer(request.countField());
    requests.publish(Message.builder(EMPTY).build());
    Message answer =
        await(summary -> summary.integer(request.countField()) > answered)
            .orElseThrow(
                () ->
                    unanswered(
                        "has not answered the " + request + ", which may still take effect"));
    return Optional.of(answer.text(request.refusalField())).filter(why -> !why.isEmpty());
  }

  private Optional<Message> await(Predicate<Message> wanted) {
    long endNanos = System.nanoTime() + timeout.toNanos();
    do {
      Optional<Message> found =
          transport.receive(POLL).stream().map(Delivery::message).filter(wanted).findFirst();
      if (found.isPresent()) {
        return found;
      }
    } while (System.nanoTime() - endNanos < 0 && !Thread.currentThread().isInterrupted());
    return Optional.empty();
  }

  private BadInputException silence() {
    String suffix = Output.SUMMARY.topicOf("");
    List<String> nodes =
        transport.advertisements().stream()
            .filter(publisher -> publisher.type().equals(Output.SUMMARY.type().name()))
            .map(Advertisement::topic)
            .filter(topic -> topic.endsWith(suffix))
            .map(topic -> topic.substring(0, topic.length() - suffix.length()))
            .sorted()
            .toList();
    if (nodes.contains(node.fullName())) {
      return unanswered("is there, but does not answer");
    }
    return unanswered(
        nodes.isEmpty()
            ? "does not answer; is it running, and is ROS_DOMAIN_ID the robot's?"
            : "does not answer; --node could be " + String.join(", ", nodes));
  }

  private BadInputException unanswered(String why) {
    return new BadInputException(node.fullName() + " " + why);
  }
}
