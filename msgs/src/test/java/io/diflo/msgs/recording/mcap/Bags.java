package io.diflo.msgs.recording.mcap;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.storage.ByteWriter;
import io.diflo.msgs.recording.storage.Signature;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;

/** Small bags of Int32 messages, each of which holds its own receive time. */
public final class Bags {
  static final MessageType INT32 = BuiltInTypes.get("std_msgs/Int32");

  public static final int MESSAGE = Mcap.MESSAGE;
  public static final int MESSAGE_HEADER_BYTES = Mcap.MESSAGE_HEADER_BYTES;

  private Bags() {}

  public static Delivery delivery(String topic, long nanos) {
    return Delivery.of(topic, nanos, Message.builder(INT32).set("data", (int) nanos).build());
  }

  /** Writes a bag with the topic /a, and returns its MCAP file. */
  public static Path write(Path folder, long... nanos) {
    try (BagWriter bag = BagWriter.create(folder)) {
      LongStream.of(nanos).forEach(time -> bag.write(delivery("/a", time)));
    }
    return folder.resolve(folder.getFileName() + "_0.mcap");
  }

  /** The receive times on /a, having checked that each message belongs to its time. */
  public static List<Long> times(Recording recording) {
    List<Long> times = new ArrayList<>();
    recording.read(
        Set.of("/a"),
        delivery -> {
          assertThat(delivery.message().integer("data")).isEqualTo((int) delivery.receivedNanos());
          times.add(delivery.receivedNanos());
        });
    return times;
  }

  public static List<Long> times(Path path) {
    return times(Recording.open(path));
  }

  /** MCAP records for /a, and for /junk, whose definition and messages are both nonsense. */
  public static byte[] records(long... nanos) {
    ByteWriter records = new ByteWriter();
    declare(records, 1, "/a", INT32.name(), "int32 data");
    declare(records, 2, "/junk", "demo/msg/Junk", "!?");
    for (long time : nanos) {
      records.record(Mcap.MESSAGE, header(1, time).raw(delivery("/a", time).cdr()));
      records.record(Mcap.MESSAGE, header(2, time).uint8(9));
    }
    return records.toArray();
  }

  public static byte[] chunk(String compression, byte[] records) throws IOException {
    int crc = Mcap.crc(ByteBuffer.wrap(records));
    return chunk(compression, records.length, crc, packed(compression, records));
  }

  public static byte[] packed(String compression, byte[] bytes) throws IOException {
    return switch (compression) {
      case "zstd" -> Zstd.compress(bytes);
      case "lz4" -> linkedLz4(bytes);
      case "bz2" -> bz2(bytes);
      default -> bytes;
    };
  }

  public static byte[] chunk(String compression, long size, int crc, byte[] packed) {
    ByteWriter body =
        new ByteWriter()
            .uint64(0)
            .uint64(0)
            .uint64(size)
            .uint32(crc)
            .string(compression)
            .uint64(packed.length)
            .raw(packed);
    return new ByteWriter().record(Mcap.CHUNK, body).toArray();
  }

  /** A finished MCAP file with no summary. */
  public static byte[] mcap(byte[] data) {
    ByteWriter file = new ByteWriter().raw(Signature.MCAP.bytes());
    file.record(Mcap.HEADER, new ByteWriter().string("ros2").string("")).raw(data);
    return file.record(
            Mcap.DATA_END, new ByteWriter().uint32(Mcap.crc(ByteBuffer.wrap(file.toArray()))))
        .record(Mcap.FOOTER, new ByteWriter().raw(new byte[Mcap.FOOTER_BODY_BYTES]))
        .raw(Signature.MCAP.bytes())
        .toArray();
  }

  public static void declare(ByteWriter records, int id, String topic, String type, String text) {
    records.record(
        Mcap.SCHEMA, new ByteWriter().uint16(id).string(type).string("ros2msg").string(text));
    records.record(
        Mcap.CHANNEL, new ByteWriter().uint16(id).uint16(id).string(topic).string("cdr").uint32(0));
  }

  public static ByteWriter header(int channel, long nanos) {
    return new ByteWriter().uint16(channel).uint32(0).uint64(nanos).uint64(0);
  }

  private static byte[] bz2(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static byte[] linkedLz4(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    var linked =
        new FramedLZ4CompressorOutputStream.Parameters(
            FramedLZ4CompressorOutputStream.BlockSize.K64, false, false, true);
    try (OutputStream out = new FramedLZ4CompressorOutputStream(packed, linked)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
