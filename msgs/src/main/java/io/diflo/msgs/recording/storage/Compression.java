package io.diflo.msgs.recording.storage;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Decompresses the chunks, messages and files of bags. */
public final class Compression {
  private Compression() {}

  /** Unpacks a chunk, by the name that MCAP or ROS 1 gives its compression. */
  public static InputStream unpack(String name, InputStream packed) throws IOException {
    return switch (name) {
      case "", "none" -> packed;
      case "zstd" -> unpackZstd(packed);
      case "lz4" -> new Lz4Stream(packed);
      case "bz2" -> new BZip2CompressorInputStream(packed);
      default -> throw new IOException("chunk compression '" + name + "' is not zstd, lz4 or bz2");
    };
  }

  /** A stream that was cut off gives all that it has, and then ends. */
  public static InputStream unpackZstd(InputStream packed) throws IOException {
    return new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE).setContinuous(true);
  }

  /** rosbag2 can compress each message. No CDR header looks like the start of a zstd frame. */
  public static byte[] unpackMessage(byte[] payload) throws IOException {
    if (!Signature.ZSTD.isStartOf(payload)) {
      return payload;
    }
    try {
      return Zstd.decompress(payload, ReadLimits.messageSize(Zstd.getFrameContentSize(payload)));
    } catch (ZstdException e) {
      throw new IOException("a message cannot be unpacked: " + e.getMessage(), e);
    }
  }
}
