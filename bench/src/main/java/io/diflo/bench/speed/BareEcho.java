package io.diflo.bench.speed;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.schema.Message;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.time.Duration;

/**
 * The least that any node could do: a process that answers each state with a blank status of the
 * same stamp, on the thread that received it. It decodes and encodes nothing, so its latency is
 * that of DDS and the scheduler alone.
 */
final class BareEcho {
  /** Both types start with their stamp, after CDR's header. */
  private static final int STAMP_OFFSET = 4;

  private static final int STAMP_BYTES = 8;

  private BareEcho() {}

  /** Takes the topic of the states and that of the statuses, and runs until it is killed. */
  public static void main(String[] topics) {
    byte[] status = Cdr.encode(Message.builder(Output.STATUS.type()).build());
    try (Transport transport = TransportFactory.fromEnvironment(System.getenv()).openTool("echo")) {
      Publisher statuses = transport.publisher(topics[1], Output.STATUS.type(), Qos.LATCHED);
      transport.subscribe(topics[0], ArmStates.TYPE, Qos.SENSOR);
      while (true) {
        for (Delivery state : transport.receive(Duration.ofSeconds(1))) {
          System.arraycopy(state.cdr(), STAMP_OFFSET, status, STAMP_OFFSET, STAMP_BYTES);
          statuses.publish(status);
        }
      }
    }
  }
}
