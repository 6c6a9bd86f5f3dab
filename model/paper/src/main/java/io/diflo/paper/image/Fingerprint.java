package io.diflo.paper.image;

import java.nio.ByteBuffer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Tells one set of training data from another, for the name of a checkpoint. */
public final class Fingerprint {
  private Fingerprint() {}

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
