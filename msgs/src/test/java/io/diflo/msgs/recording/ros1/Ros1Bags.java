package io.diflo.msgs.recording.ros1;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.recording.storage.ByteWriter;
import java.io.IOException;
import java.util.stream.Stream;

/** Small ROS 1 bags, written from the format's description. Two publishers share the topic /a. */
public final class Ros1Bags {
  private static final int HEADER_END = bagHeader(0, 0).length;

  private Ros1Bags() {}

  /** The connections, and an Int32 for each time that holds that time. */
  public static byte[] records(long... nanos) {
    ByteWriter records = new ByteWriter().raw(connections());
    for (long time : nanos) {
      records.raw(message((int) (time % 2), time, new ByteWriter().uint32((int) time).toArray()));
    }
    return records.toArray();
  }

  static byte[] connection(int id, String topic, String type, String definition) {
    return record(
        fields(op(Ros1Bag.CONNECTION), field("conn").uint32(id), text("topic", topic)),
        fields(text("type", type), text("message_definition", definition)));
  }

  public static byte[] message(int connection, long nanos, byte[] data) {
    return record(
        fields(op(Ros1Bag.MESSAGE), field("conn").uint32(connection), time("time", nanos)), data);
  }

  public static byte[] chunk(String compression, byte[] records) throws IOException {
    return chunk(compression, records.length, Bags.packed(compression, records));
  }

  public static byte[] chunk(String compression, int size, byte[] packed) {
    return record(
        fields(op(Ros1Bag.CHUNK), text("compression", compression), field("size").uint32(size)),
        packed);
  }

  /** A finished bag of one chunk, with times from 0 to {@code lastNanos}. */
  public static byte[] indexed(byte[] chunk, long lastNanos) {
    byte[] info =
        record(
            fields(
                op(Ros1Bag.CHUNK_INFO),
                field("chunk_pos").uint64(HEADER_END),
                time("start_time", 0),
                time("end_time", lastNanos),
                field("count").uint32(1)),
            new ByteWriter().uint32(0).uint32(1).toArray());
    return joined(bagHeader(HEADER_END + chunk.length, 1), chunk, connections(), info);
  }

  /** What a recorder has written before it closes the bag. */
  public static byte[] active(byte[]... chunks) {
    return joined(bagHeader(0, 0), joined(chunks));
  }

  public static byte[] joined(byte[]... parts) {
    ByteWriter all = new ByteWriter();
    Stream.of(parts).forEach(all::raw);
    return all.toArray();
  }

  private static byte[] connections() {
    return joined(
        connection(0, "/a", "std_msgs/Int32", "int32 data"),
        connection(1, "/a", "std_msgs/Int32", "int32 data"),
        connection(2, "/junk", "demo/Junk", "!?"));
  }

  private static byte[] bagHeader(long indexOffset, int chunks) {
    byte[] header =
        fields(
            op(Ros1Bag.BAG_HEADER),
            field("index_pos").uint64(indexOffset),
            field("chunk_count").uint32(chunks));
    return joined(Ros1Bag.VERSION_LINE.getBytes(UTF_8), record(header, "  ".getBytes(UTF_8)));
  }

  private static byte[] record(byte[] header, byte[] data) {
    return new ByteWriter()
        .uint32(header.length)
        .raw(header)
        .uint32(data.length)
        .raw(data)
        .toArray();
  }

  private static byte[] fields(ByteWriter... fields) {
    ByteWriter all = new ByteWriter();
    Stream.of(fields).forEach(all::sized);
    return all.toArray();
  }

  private static ByteWriter op(int op) {
    return field("op").uint8(op);
  }

  private static ByteWriter time(String name, long nanos) {
    return field(name).uint32((int) (nanos / 1_000_000_000)).uint32((int) (nanos % 1_000_000_000));
  }

  private static ByteWriter text(String name, String value) {
    return field(name).raw(value.getBytes(UTF_8));
  }

  private static ByteWriter field(String name) {
    return new ByteWriter().raw((name + "=").getBytes(UTF_8));
  }
}
