package io.diflo.node.blackbox;

import io.diflo.msgs.schema.MessageType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The newest messages, as bytes in one circular buffer outside the heap. Kept as objects for half a
 * minute, they would fill the old generation, whose collection pauses the verdicts. The buffer
 * grows only as far as the messages need. For one thread.
 */
final class MessageRing {
  private static final int FIRST_BYTES = 1 << 16;

  /** The length, the channel's index and the two times. */
  private static final int HEADER_BYTES = 2 * Integer.BYTES + 2 * Long.BYTES;

  @SuppressWarnings("ArrayRecordComponent")
  record Entry(String topic, MessageType type, byte[] cdr, BoxTime at) {
    int bytes() {
      return HEADER_BYTES + cdr.length;
    }
  }

  private record Channel(String topic, MessageType type) {}

  private record Header(int cdrBytes, int channel, BoxTime at) {}

  private final int maxBytes;
  private final List<Channel> channels = new ArrayList<>();
  private final Map<String, Integer> channelByTopic = new HashMap<>();
  private ByteBuffer buffer = ByteBuffer.allocateDirect(0);
  private int oldest;
  private int usedBytes;

  MessageRing(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Drops the oldest messages if there is no other way to make room. It must fit by itself. */
  void add(Entry entry) {
    while (usedBytes + entry.bytes() > buffer.capacity()) {
      if (buffer.capacity() < maxBytes) {
        grow();
      } else {
        dropOldest();
      }
    }
    append(
        ByteBuffer.allocate(HEADER_BYTES)
            .putInt(entry.cdr().length)
            .putInt(channelOf(entry))
            .putLong(entry.at().rosNanos())
            .putLong(entry.at().steadyNanos())
            .array());
    append(entry.cdr());
  }

  void dropWhile(Predicate<BoxTime> tooOld) {
    while (usedBytes > 0 && tooOld.test(headerAt(0).at())) {
      dropOldest();
    }
  }

  /** Oldest first. */
  void forEach(Consumer<Entry> action) {
    for (int offset = 0; offset < usedBytes; ) {
      Header header = headerAt(offset);
      Channel channel = channels.get(header.channel());
      byte[] cdr = read(offset + HEADER_BYTES, header.cdrBytes());
      action.accept(new Entry(channel.topic(), channel.type(), cdr, header.at()));
      offset += HEADER_BYTES + cdr.length;
    }
  }

  int usedBytes() {
    return usedBytes;
  }

  private int channelOf(Entry entry) {
    return channelByTopic.computeIfAbsent(
        entry.topic(),
        topic -> {
          channels.add(new Channel(topic, entry.type()));
          return channels.size() - 1;
        });
  }

  private void dropOldest() {
    int bytes = HEADER_BYTES + headerAt(0).cdrBytes();
    oldest = (oldest + bytes) % buffer.capacity();
    usedBytes -= bytes;
  }

  private void grow() {
    int capacity = Math.min(maxBytes, Math.max(FIRST_BYTES, 2 * buffer.capacity()));
    int untilEnd = Math.min(usedBytes, buffer.capacity() - oldest);
    buffer =
        ByteBuffer.allocateDirect(capacity)
            .put(0, buffer, oldest, untilEnd)
            .put(untilEnd, buffer, 0, usedBytes - untilEnd);
    oldest = 0;
  }

  private Header headerAt(int offset) {
    ByteBuffer header = ByteBuffer.wrap(read(offset, HEADER_BYTES));
    return new Header(
        header.getInt(), header.getInt(), new BoxTime(header.getLong(), header.getLong()));
  }

  private void append(byte[] bytes) {
    int start = (oldest + usedBytes) % buffer.capacity();
    int untilEnd = Math.min(bytes.length, buffer.capacity() - start);
    buffer.put(start, bytes, 0, untilEnd).put(0, bytes, untilEnd, bytes.length - untilEnd);
    usedBytes += bytes.length;
  }

  private byte[] read(int offset, int length) {
    byte[] bytes = new byte[length];
    int start = (oldest + offset) % buffer.capacity();
    int untilEnd = Math.min(length, buffer.capacity() - start);
    buffer.get(start, bytes, 0, untilEnd).get(0, bytes, untilEnd, length - untilEnd);
    return bytes;
  }
}
