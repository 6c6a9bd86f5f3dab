package io.diflo.msgs.recording.storage;

import static org.lwjgl.system.MemoryUtil.memAlloc;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_VERSION;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_createDecompressionContext;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_decompress;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_freeDecompressionContext;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_getErrorName;
import static org.lwjgl.util.lz4.LZ4Frame.LZ4F_isError;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.lz4.LZ4FDecompressOptions;

/** One LZ4 frame, unpacked by the reference library. It holds native memory until it is closed. */
final class Lz4Stream extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream source;
  private final long context;
  private final byte[] staging = new byte[BUFFER_BYTES];
  private final ByteBuffer packed;
  private final ByteBuffer unpacked;
  private boolean ended;
  private boolean closed;

  Lz4Stream(InputStream source) throws IOException {
    this.source = source;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer created = stack.mallocPointer(1);
      checked(LZ4F_createDecompressionContext(created, LZ4F_VERSION));
      context = created.get(0);
    }
    packed = memAlloc(BUFFER_BYTES).limit(0);
    unpacked = memAlloc(BUFFER_BYTES).limit(0);
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(unpacked.get()) : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0 || !hasMore()) {
      return length == 0 ? 0 : -1;
    }
    int count = Math.min(length, unpacked.remaining());
    unpacked.get(target, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      LZ4F_freeDecompressionContext(context);
      memFree(packed);
      memFree(unpacked);
      source.close();
    }
  }

  private boolean hasMore() throws IOException {
    if (closed) {
      throw new IOException("the stream is closed");
    }
    while (!unpacked.hasRemaining() && !ended) {
      // The library may still hold output, so more input is read only once it gives none.
      unpack();
      if (!unpacked.hasRemaining() && !packed.hasRemaining() && !ended) {
        refill();
      }
    }
    return unpacked.hasRemaining();
  }

  private void unpack() throws IOException {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer written = stack.pointers(BUFFER_BYTES);
      PointerBuffer consumed = stack.pointers(packed.remaining());
      var defaults = LZ4FDecompressOptions.calloc(stack);
      long awaited =
          LZ4F_decompress(context, unpacked.clear(), written, packed, consumed, defaults);
      unpacked.limit((int) written.get(0));
      packed.position(packed.position() + (int) consumed.get(0));
      ended = checked(awaited) == 0;
    }
  }

  private void refill() throws IOException {
    int count = source.read(staging);
    if (count < 0) {
      throw new EOFException();
    }
    packed.clear().put(staging, 0, count).flip();
  }

  private static long checked(long result) throws IOException {
    if (LZ4F_isError(result)) {
      throw new IOException("its lz4 data cannot be unpacked: " + LZ4F_getErrorName(result));
    }
    return result;
  }
}
