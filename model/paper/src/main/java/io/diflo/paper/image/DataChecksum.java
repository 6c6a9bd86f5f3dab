package io.diflo.paper.image;

import java.nio.ByteBuffer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** A checksum of training data, for a checkpoint's key. */
public final class DataChecksum {
  private DataChecksum() {}

  public static String of(Stream<float[]> rows) {
    CRC32C checksum = new CRC32C();
    rows.forEachOrdered(
        row -> {
          ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * row.length);
          bytes.asFloatBuffer().put(row);
          checksum.update(bytes);
        });
    return Long.toHexString(checksum.getValue());
  }
}
