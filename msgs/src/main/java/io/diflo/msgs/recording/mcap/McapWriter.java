package io.diflo.msgs.recording.mcap;

import com.github.luben.zstd.Zstd;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.storage.ByteWriter;
import io.diflo.msgs.recording.storage.Signature;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.schema.MessageType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** Writes an MCAP file in the ros2 profile: zstd chunks, indexed, with a summary and CRCs. */
public final class McapWriter implements AutoCloseable {
  private static final int CHUNK_BYTES = 1 << 20;

  /** A recorder that is killed loses the chunk it was filling, so no chunk lasts long. */
  private static final long CHUNK_NANOS = 5_000_000_000L;

  private static final int MAX_CHANNELS = 0xffff;
  private static final String COMPRESSION = "zstd";

  /** A topic, and how many messages it has had. */
  public static final class Channel {
    private final String topic;
    private final MessageType type;
    private final String qosProfiles;
    private final int id;
    private long messageCount;

    private Channel(int id, String topic, MessageType type, String qosProfiles) {
      this.id = id;
      this.qosProfiles = qosProfiles;
      this.topic = topic;
      this.type = type;
    }

    public String topic() {
      return topic;
    }

    public MessageType type() {
      return type;
    }

    public String qosProfiles() {
      return qosProfiles;
    }

    public long messageCount() {
      return messageCount;
    }
  }

  private final OutputStream out;
  private final CRC32 dataCrc = new CRC32();
  private long offset;

  private final Map<MessageType, Integer> schemaIds = new HashMap<>();
  private final Map<String, Channel> channels = new LinkedHashMap<>();
  private final ByteWriter schemaRecords = new ByteWriter();
  private final ByteWriter channelRecords = new ByteWriter();
  private final ByteWriter chunkIndexRecords = new ByteWriter();
  private int chunkCount;
  private TimeSpan span = TimeSpan.NONE;

  private ByteWriter chunk = new ByteWriter();
  private TimeSpan chunkSpan = TimeSpan.NONE;
  private final Map<Integer, ByteWriter> messageIndexes = new TreeMap<>();

  public McapWriter(Path file) throws IOException {
    out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    ByteWriter header = new ByteWriter().string("ros2").string("diflo");
    emit(new ByteWriter().raw(Signature.MCAP.bytes()).record(Mcap.HEADER, header));
  }

  /** {@code qosProfiles} is rosbag2's YAML for the topic, or empty if its QoS is unknown. */
  public void write(Delivery delivery, String qosProfiles) throws IOException {
    Channel channel = channel(delivery.topic(), delivery.type(), qosProfiles);
    long nanos = delivery.receivedNanos();
    ByteWriter message =
        new ByteWriter()
            .uint16(channel.id)
            .uint32(0)
            .uint64(nanos)
            .uint64(nanos)
            .raw(delivery.cdr());
    messageIndexes
        .computeIfAbsent(channel.id, id -> new ByteWriter())
        .uint64(nanos)
        .uint64(chunk.size());
    chunk.record(Mcap.MESSAGE, message);
    channel.messageCount++;
    chunkSpan = chunkSpan.union(TimeSpan.at(nanos));
    span = span.union(chunkSpan);
    if (chunk.size() >= CHUNK_BYTES || chunkSpan.lengthNanos() >= CHUNK_NANOS) {
      endChunk();
    }
  }

  public List<Channel> channels() {
    return List.copyOf(channels.values());
  }

  public long messageCount() {
    return channels.values().stream().mapToLong(Channel::messageCount).sum();
  }

  /** The receive times so far; zero, as bags have it, while there are none. */
  public TimeSpan span() {
    return span.isEmpty() ? TimeSpan.at(0) : span;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      endChunk();
      emit(
          new ByteWriter()
              .record(Mcap.DATA_END, new ByteWriter().uint32((int) dataCrc.getValue())));
      emit(summaryAndFooter().raw(Signature.MCAP.bytes()));
    }
  }

  private Channel channel(String topic, MessageType type, String qosProfiles) throws IOException {
    Channel known = channels.get(topic);
    if (known != null) {
      if (!known.type.equals(type)) {
        throw new IOException(topic + " changed its type from " + known.type + " to " + type);
      }
      return known;
    }
    if (channels.size() == MAX_CHANNELS) {
      throw new IOException("a bag holds at most " + MAX_CHANNELS + " topics");
    }
    Channel channel = new Channel(channels.size() + 1, topic, type, qosProfiles);
    ByteWriter metadata = new ByteWriter().string("offered_qos_profiles").string(qosProfiles);
    ByteWriter body =
        new ByteWriter()
            .uint16(channel.id)
            .uint16(schemaId(type))
            .string(topic)
            .string("cdr")
            .sized(metadata);
    chunk.record(Mcap.CHANNEL, body);
    channelRecords.record(Mcap.CHANNEL, body);
    channels.put(topic, channel);
    return channel;
  }

  private int schemaId(MessageType type) {
    Integer known = schemaIds.get(type);
    if (known != null) {
      return known;
    }
    int id = schemaIds.size() + 1; // Zero means "no schema".
    ByteWriter body =
        new ByteWriter().uint16(id).string(type.name()).string("ros2msg").string(type.definition());
    chunk.record(Mcap.SCHEMA, body);
    schemaRecords.record(Mcap.SCHEMA, body);
    schemaIds.put(type, id);
    return id;
  }

  private void endChunk() throws IOException {
    if (chunkSpan.isEmpty()) {
      return;
    }
    byte[] records = chunk.toArray();
    byte[] packed = Zstd.compress(records);
    long chunkOffset = offset;
    ByteWriter body =
        times(chunkSpan)
            .uint64(records.length)
            .uint32(Mcap.crc(ByteBuffer.wrap(records)))
            .string(COMPRESSION)
            .uint64(packed.length)
            .raw(packed);
    emit(new ByteWriter().record(Mcap.CHUNK, body));

    ByteWriter indexes = new ByteWriter();
    ByteWriter indexOffsets = new ByteWriter();
    messageIndexes.forEach(
        (id, entries) -> {
          indexOffsets.uint16(id).uint64(offset + indexes.size());
          indexes.record(Mcap.MESSAGE_INDEX, new ByteWriter().uint16(id).sized(entries));
        });
    chunkIndexRecords.record(
        Mcap.CHUNK_INDEX,
        times(chunkSpan)
            .uint64(chunkOffset)
            .uint64(offset - chunkOffset)
            .sized(indexOffsets)
            .uint64(indexes.size())
            .string(COMPRESSION)
            .uint64(packed.length)
            .uint64(records.length));
    emit(indexes);

    chunkCount++;
    chunk = new ByteWriter();
    chunkSpan = TimeSpan.NONE;
    messageIndexes.clear();
  }

  private ByteWriter summaryAndFooter() {
    ByteWriter tail = new ByteWriter();
    ByteWriter groupOffsets = new ByteWriter();
    Map<Integer, ByteWriter> groups =
        new TreeMap<>(
            Map.of(
                Mcap.SCHEMA, schemaRecords,
                Mcap.CHANNEL, channelRecords,
                Mcap.CHUNK_INDEX, chunkIndexRecords,
                Mcap.STATISTICS, new ByteWriter().record(Mcap.STATISTICS, statistics())));
    groups.values().removeIf(group -> group.size() == 0);
    groups.forEach(
        (opcode, group) -> {
          groupOffsets.record(
              Mcap.SUMMARY_OFFSET,
              new ByteWriter().uint8(opcode).uint64(offset + tail.size()).uint64(group.size()));
          tail.raw(group.toArray());
        });
    long groupOffsetsStart = offset + tail.size();
    tail.raw(groupOffsets.toArray());
    tail.uint8(Mcap.FOOTER).uint64(Mcap.FOOTER_BODY_BYTES).uint64(offset).uint64(groupOffsetsStart);
    return tail.uint32(Mcap.crc(ByteBuffer.wrap(tail.toArray())));
  }

  private ByteWriter statistics() {
    ByteWriter counts = new ByteWriter();
    channels.values().forEach(channel -> counts.uint16(channel.id).uint64(channel.messageCount));
    return new ByteWriter()
        .uint64(messageCount())
        .uint16(schemaIds.size())
        .uint32(channels.size())
        .uint32(0) // Attachments.
        .uint32(0) // Metadata records.
        .uint32(chunkCount)
        .raw(times(span()).toArray())
        .sized(counts);
  }

  private static ByteWriter times(TimeSpan span) {
    return new ByteWriter().uint64(span.firstNanos()).uint64(span.lastNanos());
  }

  private void emit(ByteWriter content) throws IOException {
    byte[] bytes = content.toArray();
    out.write(bytes);
    dataCrc.update(bytes);
    offset += bytes.length;
  }
}
