package io.diflo.node.blackbox;

import io.diflo.msgs.Delivery;
import io.diflo.node.blackbox.MessageRing.Entry;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * One group of topics in the black box, with memory of its own, so that a camera cannot push the
 * model's inputs out. Any thread may {@link #offer}; the rest belongs to the black box's.
 */
final class MessageLane {
  private static final int RING_BYTES = 64 << 20;

  /** What may wait while the black box's thread is at the disk. */
  private static final int INBOX_BYTES = 16 << 20;

  /** About what a waiting message takes beside its bytes. */
  private static final int OBJECT_BYTES = 100;

  private final Queue<Entry> inbox = new ConcurrentLinkedQueue<>();
  private final Semaphore room = new Semaphore(INBOX_BYTES);
  private final MessageRing ring = new MessageRing(RING_BYTES);

  /** Never waits. Returns false if there is no room. */
  boolean offer(Entry entry) {
    return room.tryAcquire(entry.bytes() + OBJECT_BYTES) && inbox.add(entry);
  }

  /** Forgets what is too old, and takes in what has been offered. */
  void update(Predicate<BoxTime> tooOld) {
    ring.dropWhile(tooOld);
    for (int waiting = inbox.size(); waiting > 0; waiting--) {
      Entry entry = inbox.remove();
      ring.add(entry);
      room.release(entry.bytes() + OBJECT_BYTES);
    }
  }

  int usedBytes() {
    return ring.usedBytes();
  }

  /**
   * Hands over the wanted messages. Readers sort a bag by time, so where the clock jumped back, the
   * times go on from where they were.
   */
  void replay(Predicate<BoxTime> wanted, Consumer<Delivery> bag) {
    ring.forEach(
        new Consumer<>() {
          private long lastNanos;
          private long shiftNanos;

          @Override
          public void accept(Entry entry) {
            if (wanted.test(entry.at())) {
              shiftNanos = Math.max(shiftNanos, lastNanos - entry.at().rosNanos());
              lastNanos = entry.at().rosNanos() + shiftNanos;
              bag.accept(Delivery.of(entry.topic(), lastNanos, entry.type(), entry.cdr()));
            }
          }
        });
  }
}
