package io.diflo.msgs.recording.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class Lz4StreamTest {
  private static final int SMALL_BLOCK_BYTES = 1 << 16;

  /** Noise that repeats across the edges of blocks, so that linked ones refer to each other. */
  private static byte[] content() {
    byte[] content = new byte[150_000];
    new Random(1).nextBytes(content);
    for (int at = 20_000; at < content.length; at += 10_000) {
      System.arraycopy(content, at - 15_000, content, at, 2_000);
    }
    return content;
  }

  private static byte[] frame(BlockSize size) throws IOException {
    var frame = new ByteArrayOutputStream();
    var linkedAndChecked = new Parameters(size, true, false, true);
    try (OutputStream out = new FramedLZ4CompressorOutputStream(frame, linkedAndChecked)) {
      for (byte value : content()) {
        out.write(value);
      }
    }
    return frame.toByteArray();
  }

  @ParameterizedTest
  @EnumSource(names = {"K64", "M1"})
  void unpacksBlocksThatAreLinkedOrLargerThanItsBuffers(BlockSize size) throws IOException {
    try (InputStream in = new Lz4Stream(new ByteArrayInputStream(frame(size)))) {
      assertThat(in.readAllBytes()).isEqualTo(content());
    }
  }

  @Test
  void givesTheWholeBlocksOfAFrameThatIsCutOffAndThenFails() throws IOException {
    byte[] frame = frame(BlockSize.K64);
    var cut = new ByteArrayInputStream(frame, 0, frame.length - 1000);

    try (InputStream in = new Lz4Stream(cut)) {
      assertThat(in.readNBytes(2 * SMALL_BLOCK_BYTES))
          .isEqualTo(Arrays.copyOf(content(), 2 * SMALL_BLOCK_BYTES));
      assertThatThrownBy(in::readAllBytes).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void refusesAFrameThatFailsItsChecksum() throws IOException {
    byte[] frame = frame(BlockSize.K64);
    frame[1000] ^= 1;

    try (InputStream in = new Lz4Stream(new ByteArrayInputStream(frame))) {
      assertThatThrownBy(in::readAllBytes).hasMessageContaining("Checksum");
    }
  }
}
