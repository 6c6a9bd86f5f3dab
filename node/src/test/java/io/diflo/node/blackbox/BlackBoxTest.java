package io.diflo.node.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.audit.AuditEvent;
import io.diflo.node.monitor.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlackBoxTest {
  private static final MessageType NUMBER = BuiltInTypes.get("std_msgs/Int64");
  private static final long START_NANOS = Nanos.of(1000);

  @TempDir Path folder;

  private final List<AuditEvent> events = new CopyOnWriteArrayList<>();
  private volatile BoxTime now = new BoxTime(START_NANOS, 0);
  private long count;

  private BlackBox box(long maxBytes, BagFolder.Disk disk) {
    return new BlackBox(new BagFolder(folder, maxBytes, disk), () -> now, events::add);
  }

  private BlackBox box() {
    return box(Long.MAX_VALUE, path -> Long.MAX_VALUE);
  }

  /** Records the next number each second. */
  private void pass(BlackBox box, int seconds) {
    for (int i = 0; i < seconds; i++) {
      now = new BoxTime(now.rosNanos() + Nanos.of(1), now.steadyNanos() + Nanos.of(1));
      box.record(
          "/n", Delivery.of("/live", 0, Message.builder(NUMBER).set("data", ++count).build()));
    }
  }

  private Path stop(BlackBox box) {
    return box.save(Reason.EXTRAPOLATION, now, Instant.EPOCH).orElseThrow();
  }

  private static List<Long> numbersIn(Path bag) {
    List<Long> numbers = new ArrayList<>();
    Recording.open(bag).read(Set.of("/n"), d -> numbers.add(d.message().integer("data")));
    return numbers;
  }

  @Test
  void writesThePastAtOnceAndFiveMoreSecondsLater() {
    try (BlackBox box = box()) {
      pass(box, 100);
      Path bag = stop(box);
      await().until(() -> Files.exists(bag));
      assertThat(numbersIn(bag)).hasSize(31).startsWith(70L).endsWith(100L);

      pass(box, 20);
      await().until(() -> !events.isEmpty());
      assertThat(numbersIn(bag)).hasSize(36).startsWith(70L).endsWith(105L);
      assertThat(events).containsExactly(new AuditEvent.BagWritten(bag.toString(), 30, 0));
    }
  }

  @Test
  void keepsTheOrderOfMessagesWhenTheClockJumpsBack() {
    Path bag;
    try (BlackBox box = box()) {
      pass(box, 10);
      now = new BoxTime(now.rosNanos() - Nanos.of(8), now.steadyNanos());
      pass(box, 10);
      bag = stop(box);
    }
    assertThat(numbersIn(bag)).hasSize(20).isSorted();
  }

  @Test
  void aDiskThatHangsHoldsNobodyUpAndAFloodOnAFurtherTopicCostsNoInput() {
    Semaphore disk = new Semaphore(0);
    BagFolder.Disk hanging =
        path -> {
          disk.acquireUninterruptibly();
          return Long.MAX_VALUE;
        };
    var image = Delivery.of("/camera", 0, NUMBER, new byte[1 << 20]);
    try (BlackBox box = box(Long.MAX_VALUE, hanging)) {
      pass(box, 1);
      stop(box);
      await().until(disk::hasQueuedThreads);
      for (int i = 0; i < 100; i++) {
        box.recordFurther(image);
      }
      pass(box, 60);
      Path second = stop(box);
      pass(box, 60);
      disk.release(10);

      await().until(() -> events.size() == 2);
      assertThat(numbersIn(second)).hasSize(36);
      assertThat(((AuditEvent.BagWritten) events.get(1)).droppedMessages()).isEqualTo(85);
    }
  }

  @Test
  void aDiskThatIsNearlyFullIsLeftToTheLatchAndReported() {
    try (BlackBox box = box(Long.MAX_VALUE, path -> 1_000_000)) {
      pass(box, 1);
      stop(box);
    }
    assertThat(events).singleElement().asString().contains("BagFailed", "nearly full");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void deletesTheOldestBagsOverRestartsAndNoFileOfTheUsers() throws IOException {
    Files.write(
        Files.createDirectory(folder.resolve(".diflo-killed")).resolve("half.mcap"), new byte[9]);
    Path kept = Files.write(folder.resolve("keep-this.mcap"), new byte[100_000]);
    List<Path> bags = new ArrayList<>();
    for (int run = 0; run < 4; run++) {
      long limitBytes = bags.isEmpty() ? 1 : Files.size(bags.get(run - 1)) * 5 / 2;
      try (BlackBox box = box(limitBytes, path -> Long.MAX_VALUE)) {
        pass(box, 1);
        bags.add(stop(box));
      }
    }
    try (var files = Files.list(folder)) {
      assertThat(files).containsExactlyInAnyOrder(kept, bags.get(2), bags.get(3));
    }
  }

  @Test
  void theRingKeepsTheNewestMessagesThatFitAsItGrowsAndWraps() {
    int capacityBytes = 300_000;
    var ring = new MessageRing(capacityBytes);
    var random = new Random(1);
    List<MessageRing.Entry> expected = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      byte[] cdr = new byte[random.nextInt(1 + 5 * i)];
      random.nextBytes(cdr);
      expected.add(new MessageRing.Entry("/t" + i % 3, NUMBER, cdr, new BoxTime(i, i)));
      ring.add(expected.get(expected.size() - 1));
      long oldest = i - 100;
      ring.dropWhile(at -> at.steadyNanos() < oldest);
      while (expected.get(0).at().steadyNanos() < oldest
          || expected.stream().mapToInt(MessageRing.Entry::bytes).sum() > capacityBytes) {
        expected.remove(0);
      }
      if (i % 50 == 0) {
        var rest = expected.iterator();
        ring.forEach(
            found -> {
              MessageRing.Entry next = rest.next();
              assertThat(found.topic() + found.at()).isEqualTo(next.topic() + next.at());
              assertThat(found.cdr()).isEqualTo(next.cdr());
            });
        assertThat(rest).isExhausted();
      }
    }
  }
}
