package io.diflo.node.replay;

import io.diflo.model.folder.Model;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.output.Output;
import io.diflo.node.output.OutputMessages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Merges a replay's inputs with what the node would have published, in order of time. */
public final class ScoredBag {
  /** Far more than a batch. Only inputs that give no ticks at all pile up so high. */
  private static final int MAX_WAITING = 50_000;

  private final OutputMessages messages;
  private final Consumer<Delivery> sink;

  /** A replay scores in batches, so inputs wait here until their assessments catch up. */
  private final Deque<Delivery> waiting = new ArrayDeque<>();

  public ScoredBag(Model model, Consumer<Delivery> sink) {
    this.messages = new OutputMessages(model);
    this.sink = sink;
  }

  public void add(Delivery input) {
    waiting.addLast(input);
    if (waiting.size() > MAX_WAITING) {
      sink.accept(waiting.removeFirst());
    }
  }

  public void add(Assessment assessment) {
    long nanos = assessment.at().receivedNanos();
    releaseUntil(nanos);
    BiConsumer<Output, Message> publish =
        (output, message) ->
            sink.accept(Delivery.of(output.topicOf(Output.DEFAULT_NODE), nanos, message));
    publish.accept(Output.SAFETY_STOP, OutputMessages.safetyStop(assessment.stop().isPresent()));
    publish.accept(Output.STATUS, messages.status(assessment, SafetyVerdict.of(assessment.stop())));
    for (Output output : Output.values()) {
      // The samples would be nine tenths of the bag.
      if (!output.isSampled() || output == Output.BANDS) {
        messages.reading(output, assessment).ifPresent(message -> publish.accept(output, message));
      }
    }
  }

  /** Passes on the inputs that came after the last assessment. */
  public void finish() {
    releaseUntil(Long.MAX_VALUE);
  }

  private void releaseUntil(long receivedNanos) {
    while (!waiting.isEmpty() && waiting.getFirst().receivedNanos() <= receivedNanos) {
      sink.accept(waiting.removeFirst());
    }
  }
}
