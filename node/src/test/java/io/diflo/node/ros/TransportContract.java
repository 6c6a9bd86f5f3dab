package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the node relies on of every {@link Transport}. */
@Timeout(60)
public abstract class TransportContract {
  protected static final MessageType INT32 = BuiltInTypes.get("std_msgs/Int32");
  protected static final Duration FOREVER = Duration.ofSeconds(Long.MAX_VALUE);

  protected final Transport talker = open("/talker");
  protected final Transport listener = open("/listener");
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Joins one and the same graph each time, on the loopback interface. */
  protected abstract Transport open(String nodeName);

  @AfterEach
  void close() {
    threads.shutdownNow();
    talker.close();
    listener.close();
  }

  @Test
  void deliversABestEffortMessageWithItsTopicAndTimeOfReceipt() {
    listener.subscribe("/count", INT32, Qos.SENSOR);
    heard(talker, "/count", INT32, Qos.SENSOR).publish(number(7));

    long beforeNanos = System.nanoTime();
    Delivery delivery = listener.receive(FOREVER).get(0);

    assertThat(delivery.receivedNanos()).isBetween(beforeNanos, System.nanoTime());
    assertThat(delivery.topic()).isEqualTo("/count");
    assertThat(delivery.message().integer("data")).isEqualTo(7);
  }

  @Test
  void aSensorSubscriptionHoldsASecondOfInputAtOneKilohertz() {
    listener.subscribe("/count", INT32, Qos.SENSOR);
    publishNumbers(heard(talker, "/count", INT32, Qos.RELIABLE), 1000);

    assertThat(numbers(listener.receive(FOREVER))).isEqualTo(upTo(1000));
  }

  @Test
  void aReliableReaderMatchesOnlyAReliableWriter() {
    listener.subscribe("/count", INT32, Qos.RELIABLE);
    Publisher bestEffort = talker.publisher("/count", INT32, Qos.SENSOR);
    Publisher reliable = heard(talker, "/count", INT32, Qos.RELIABLE);

    bestEffort.publish(number(1));
    reliable.publish(number(2));
    reliable.flush(FOREVER);

    assertThat(bestEffort.subscribers()).isZero();
    assertThat(reliable.subscribers()).isOne();
    assertThat(numbers(listener.receive(FOREVER))).containsExactly(2L);
  }

  @Test
  void aLateJoinerGetsTheLatestLatchedMessage() {
    publishNumbers(talker.publisher("/stop", INT32, Qos.LATCHED), 3);
    listener.subscribe("/stop", INT32, new Qos(true, true, 10));

    assertThat(numbers(listener.receive(FOREVER))).containsExactly(2L);
  }

  @Test
  void aReaderThatFallsBehindLosesTheOldestInsteadOfHoldingUpTheWriter() {
    listener.subscribe("/count", INT32, new Qos(true, false, 2));
    publishNumbers(heard(talker, "/count", INT32, Qos.RELIABLE), 5000);

    assertThat(numbers(listener.receive(FOREVER))).containsExactly(4998L, 4999L);
  }

  @Test
  void keepsTheOrderOfOneThreadAcrossTopicsWhileItIsStillPublishing() throws Exception {
    int count = 30_000;
    Qos lossless = new Qos(true, false, count);
    List<Publisher> publishers = new ArrayList<>();
    for (String topic : List.of("/a", "/b", "/c")) {
      listener.subscribe(topic, INT32, lossless);
      publishers.add(heard(talker, topic, INT32, lossless));
    }

    Future<?> publishing =
        threads.submit(
            () -> {
              for (int i = 0; i < count; i++) {
                publishers.get(i % publishers.size()).publish(number(i));
              }
            });

    assertThat(receiveNumbers(count)).isEqualTo(upTo(count));
    publishing.get();
  }

  @Test
  void manyThreadsShareOnePublisher() {
    listener.subscribe("/count", INT32, Qos.RELIABLE);
    Publisher publisher = heard(talker, "/count", INT32, Qos.RELIABLE);

    upTo(200).forEach(i -> new Thread(() -> publisher.publish(number(i))).start());

    assertThat(receiveNumbers(200)).containsExactlyInAnyOrderElementsOf(upTo(200));
  }

  @Test
  void receivesNothingWhenTheOnlyNewsIsThatAWriterLeft() {
    listener.subscribe("/count", INT32, Qos.RELIABLE);
    heard(talker, "/count", INT32, Qos.RELIABLE).publish(number(1));
    assertThat(listener.receive(FOREVER)).hasSize(1);

    talker.close();

    assertThat(listener.receive(Duration.ofMillis(50))).isEmpty();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() {
    Thread.currentThread().interrupt();

    List<Delivery> deliveries = listener.receive(FOREVER);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(deliveries).isEmpty();
  }

  @Test
  void refusesAMessageOfAnotherType() {
    Publisher publisher =
        talker.publisher("/level", BuiltInTypes.get("std_msgs/Float32"), Qos.SENSOR);

    assertThatIllegalArgumentException().isThrownBy(() -> publisher.publish(number(1)));
  }

  @Test
  void refusesABadTopicName() {
    assertThatThrownBy(() -> talker.publisher("no slash", INT32, Qos.SENSOR))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> listener.subscribe("no slash", INT32, Qos.SENSOR))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void everyUseAfterCloseThrows() {
    Publisher publisher = talker.publisher("/count", INT32, Qos.RELIABLE);
    talker.close();
    listener.close();

    List<Runnable> uses =
        List.of(
            () -> publisher.publish(number(1)),
            publisher::subscribers,
            () -> publisher.flush(Duration.ZERO),
            () -> talker.publisher("/other", INT32, Qos.SENSOR),
            () -> talker.subscribe("/other", INT32, Qos.SENSOR),
            () -> talker.receive(Duration.ZERO));
    for (Runnable use : uses) {
      assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("closed");
    }
  }

  @Test
  void closingStopsThreadsThatArePublishingAndWaiting() {
    listener.subscribe("/count", INT32, Qos.SENSOR);
    Publisher publisher = heard(talker, "/count", INT32, Qos.RELIABLE);
    Future<?> waiting = threads.submit(() -> talker.receive(FOREVER));
    Future<?> publishing = threads.submit(() -> publishNumbers(publisher, Integer.MAX_VALUE));
    assertThat(listener.receive(FOREVER)).isNotEmpty();

    talker.close();

    assertThatThrownBy(waiting::get).hasRootCauseMessage("the transport is closed");
    assertThatThrownBy(publishing::get).hasRootCauseMessage("the transport is closed");
  }

  @Test
  void aDomainOutlivesTheTransportThatCreatedIt() {
    listener.subscribe("/count", INT32, Qos.SENSOR);
    talker.close();
    talker.close();

    try (Transport third = open("/third")) {
      heard(third, "/count", INT32, Qos.SENSOR).publish(number(3));
      assertThat(numbers(listener.receive(FOREVER))).containsExactly(3L);
    }
  }

  @Test
  void bytesArriveAsTheyWereSentWhateverTheirSizeAndText() {
    MessageType text = BuiltInTypes.get("std_msgs/String");
    listener.subscribe("/text", text, Qos.RELIABLE);
    Publisher publisher = heard(talker, "/text", text, Qos.RELIABLE);

    for (String sent : List.of("", "Zürich 🤖", "x".repeat(300_000), "y")) {
      publisher.publish(Cdr.encode(Message.builder(text).set("data", sent).build()));
      assertThat(listener.receive(FOREVER).get(0).message().text("data")).isEqualTo(sent);
    }
  }

  @Test
  void refusesBytesThatAreCutShort() {
    Publisher publisher =
        talker.publisher("/text", BuiltInTypes.get("std_msgs/String"), Qos.SENSOR);

    assertThatThrownBy(() -> publisher.publish(new byte[] {0, 1, 0, 0, 99, 0, 0, 0}))
        .isInstanceOf(MalformedMessageException.class);
  }

  @Test
  void discoveryTellsOwnEndpointsFromOthersAndGivesTheirQos() {
    talker.publisher("/seen", INT32, Qos.LATCHED);
    listener.subscribe("/seen", INT32, Qos.SENSOR);

    await()
        .untilAsserted(
            () -> {
              assertThat(seen(talker.advertisements())).containsExactly("own reliable latched");
              assertThat(seen(listener.advertisements())).containsExactly("other reliable latched");
              assertThat(seen(talker.subscribers())).containsExactly("other best-effort volatile");
            });
  }

  private static List<String> seen(List<Advertisement> graph) {
    return graph.stream()
        .filter(each -> each.topic().equals("/seen") && each.type().equals(INT32.name()))
        .map(
            each ->
                (each.own() ? "own" : "other")
                    + (each.reliable() ? " reliable" : " best-effort")
                    + (each.transientLocal() ? " latched" : " volatile"))
        .toList();
  }

  @Test
  void namesThePolicyThatKeepsAPublisherOutUntilAnotherSuits() {
    listener.subscribe("/policy", INT32, Qos.LATCHED);
    assertThat(listener.incompatiblePolicy("/policy")).isEmpty();

    talker.publisher("/policy", INT32, Qos.RELIABLE);
    await().until(() -> listener.incompatiblePolicy("/policy").equals(Optional.of("durability")));

    talker.publisher("/policy", INT32, Qos.LATCHED);
    await().until(() -> listener.incompatiblePolicy("/policy").isEmpty());
  }

  /** A publisher that the listener has matched, which takes some middlewares a moment. */
  private Publisher heard(Transport from, String topic, MessageType type, Qos qos) {
    Publisher publisher = from.publisher(topic, type, qos);
    await()
        .pollInterval(Duration.ofMillis(5))
        .until(
            () ->
                publisher.subscribers() > 0
                    && listener.advertisements().stream()
                        .anyMatch(
                            seen ->
                                seen.topic().equals(topic) && seen.reliable() == qos.reliable()));
    return publisher;
  }

  private List<Long> receiveNumbers(int count) {
    List<Long> numbers = new ArrayList<>();
    while (numbers.size() < count && !Thread.currentThread().isInterrupted()) {
      numbers.addAll(numbers(listener.receive(FOREVER)));
    }
    return numbers;
  }

  private static void publishNumbers(Publisher publisher, int count) {
    for (int i = 0; i < count; i++) {
      publisher.publish(number(i));
    }
  }

  protected static Message number(long value) {
    return Message.builder(INT32).set("data", value).build();
  }

  protected static List<Long> numbers(List<Delivery> deliveries) {
    return deliveries.stream().map(delivery -> delivery.message().integer("data")).toList();
  }

  private static List<Long> upTo(int count) {
    return LongStream.range(0, count).boxed().toList();
  }
}
