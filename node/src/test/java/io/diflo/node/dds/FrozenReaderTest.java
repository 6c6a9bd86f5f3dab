package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FrozenReaderTest {
  private static final Domain DOMAIN = Domain.loopback(48);
  private static final MessageType BOOL = BuiltInTypes.get("std_msgs/Bool");
  private static final List<String> TOPICS =
      IntStream.range(0, 20).mapToObj(i -> "/topic_" + i).toList();

  /** Waiting a second a writer would last until the reader's lease ends, after ten. */
  @Test
  void closingWaitsOnceForAFrozenReaderAndNotOnceAWriter() throws Exception {
    Process reader = startReader();
    Transport transport = CycloneTransport.open(DOMAIN);
    try {
      List<Publisher> publishers =
          TOPICS.stream().map(topic -> transport.publisher(topic, BOOL, Qos.RELIABLE)).toList();
      Message message = Message.builder(BOOL).build();
      for (Publisher publisher : publishers) {
        await().forever().until(() -> publisher.subscribers() > 0);
        publisher.publish(message);
        publisher.flush(Duration.ofSeconds(30));
      }
      assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + reader.pid()).start().waitFor())
          .isZero();
      publishers.forEach(publisher -> publisher.publish(message));

      long startNanos = System.nanoTime();
      transport.close();

      assertThat(Duration.ofNanos(System.nanoTime() - startNanos))
          .isBetween(Duration.ofMillis(400), Duration.ofSeconds(5));
    } finally {
      reader.destroyForcibly().waitFor();
      transport.close();
    }
  }

  private static Process startReader() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
            java, "-Xmx64m", "-cp", System.getProperty("java.class.path"), Reader.class.getName())
        .start();
  }

  /** Subscribes, and stays until its standard input ends. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] args) throws IOException {
      try (Transport transport = CycloneTransport.open(DOMAIN)) {
        TOPICS.forEach(topic -> transport.subscribe(topic, BOOL, Qos.RELIABLE));
        System.in.readAllBytes();
      }
    }
  }
}
