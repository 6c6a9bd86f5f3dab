package io.diflo.node.live;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.live.Topics.Topic;
import io.diflo.node.ros.Services;
import io.diflo.node.supervisor.OperatorRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * Reset and override as services. A call becomes a message on the topic of the same name, so that
 * one set of rules judges both, and its caller gets the answer.
 */
final class ServiceCalls {
  private static final long PATIENCE_SECONDS = 2;

  private record Call(OperatorRequest request, Topic topic, BlockingQueue<Answer> answer) {}

  private final Queue<Call> waiting = new ConcurrentLinkedQueue<>();

  /** Owned by the monitor's thread. */
  private final List<Call> unanswered = new ArrayList<>();

  /** Offers the two services, and the parameters. */
  void offer(Services services, Topics topics, Parameters parameters) {
    services.offerParameters(parameters.declared());
    for (OperatorRequest request : OperatorRequest.values()) {
      Topic topic = request == OperatorRequest.RESET ? topics.reset() : topics.override();
      services.offerTrigger(
          topic.name(),
          () ->
              parameters.shadow()
                  ? Optional.of(OperatorRequest.REFUSAL_IN_SHADOW_MODE)
                  : refusalOf(new Call(request, topic, new ArrayBlockingQueue<>(1))));
    }
  }

  /** A call that gives up is withdrawn: a reset must not come long after its caller was told no. */
  private Optional<String> refusalOf(Call call) {
    waiting.add(call);
    try {
      Answer answer = call.answer().poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (answer != null) {
        return answer.refusal();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.of(
        waiting.remove(call)
            ? "the node is loading its model, hangs or is ending"
            : "the node has not answered the " + call.request() + ", which may still take effect");
  }

  /** {@code deliveries}, and then a message for each call that waits. */
  List<Delivery> addTo(List<Delivery> deliveries, long steadyNanos) {
    if (waiting.isEmpty()) {
      return deliveries;
    }
    List<Delivery> all = new ArrayList<>(deliveries);
    for (Call call = waiting.poll(); call != null; call = waiting.poll()) {
      unanswered.add(call);
      Message request = Message.builder(call.topic().type()).build();
      all.add(Delivery.of(call.topic().name(), steadyNanos, request));
    }
    return all;
  }

  /** Passes {@code answer} on, if a call asked for it. */
  void note(Answer answer) {
    unanswered.removeIf(call -> call.request() == answer.request() && call.answer().offer(answer));
  }
}
