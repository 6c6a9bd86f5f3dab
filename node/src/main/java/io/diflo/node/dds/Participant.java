package io.diflo.node.dds;

import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Lifetime;
import io.diflo.node.ros.Qos;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * A DDS participant, which owns every entity made from it and frees them all when it closes. Native
 * calls on those entities belong inside {@link #whileOpen}, where no other thread can free them.
 */
final class Participant implements AutoCloseable {
  /** How long closing waits for the readers of all writers together. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final int GUID_BYTES = 16;

  private final Domain domain;
  private final int handle;
  private final Set<Integer> writers = new CopyOnWriteArraySet<>();
  private final Lifetime lifetime = new Lifetime();

  Participant(Domain domain) {
    this.domain = domain;
    OpenDomains.acquire(domain);
    try (Policies policies = Policies.forParticipant()) {
      handle =
          Ddsc.check(
              Ddsc.dds_create_participant(domain.id(), policies.pointer(), null),
              "join domain " + domain.id());
    } catch (RuntimeException e) {
      OpenDomains.release(domain);
      throw e;
    }
  }

  /** The identity of a participant, reader or writer on the network. */
  static byte[] guid(int entity) {
    byte[] guid = new byte[GUID_BYTES];
    Ddsc.check(Ddsc.dds_get_guid(entity, guid), "read a GUID");
    return guid;
  }

  int handle() {
    return handle;
  }

  <T> T whileOpen(Supplier<T> calls) {
    return lifetime.whileOpen(calls);
  }

  void await(Duration timeout, LongPredicate wait) {
    lifetime.await(timeout, wait);
  }

  int createTopic(String ddsName, MessageType type) {
    try (TopicDescriptor descriptor = new TopicDescriptor(type)) {
      return Ddsc.check(
          Ddsc.dds_create_topic(handle, descriptor.pointer(), ddsName, null, null),
          "create " + ddsName + " as " + type.name());
    }
  }

  int createWriter(int topic, MessageType type, Qos qos) {
    try (Policies policies = Policies.forEndpoint(type, qos)) {
      int writer =
          Ddsc.check(
              Ddsc.dds_create_writer(handle, topic, policies.pointer(), null), "create a writer");
      writers.add(writer);
      return writer;
    }
  }

  void deleteWriter(int writer) {
    writers.remove(writer);
    Ddsc.dds_delete(writer);
  }

  int createReader(int topic, MessageType type, Qos qos) {
    try (Policies policies = Policies.forEndpoint(type, qos)) {
      return Ddsc.check(
          Ddsc.dds_create_reader(handle, topic, policies.pointer(), null), "create a reader");
    }
  }

  int createWaitset() {
    return Ddsc.check(Ddsc.dds_create_waitset(handle), "create a waitset");
  }

  /** Waits for the calls in progress. When it returns, no thread is in one or can start one. */
  @Override
  public void close() {
    if (!lifetime.end()) {
      return;
    }
    try {
      linger();
      Ddsc.check(Ddsc.dds_delete(handle), "leave the domain");
    } finally {
      OpenDomains.release(domain);
    }
  }

  /** Lets the last messages arrive. Cyclone would spend a second a writer on a frozen reader. */
  private void linger() {
    long endNanos = System.nanoTime() + LINGER_NANOS;
    for (int writer : writers) {
      Ddsc.dds_wait_for_acks(writer, Math.max(0, endNanos - System.nanoTime()));
    }
  }
}
