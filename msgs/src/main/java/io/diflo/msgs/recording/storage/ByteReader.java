package io.diflo.msgs.recording.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.schema.MessageType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A known number of bytes, read forwards and little-endian. Every length is checked against the
 * bytes that remain, and what is skipped takes no memory.
 */
public final class ByteReader extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Enough for {@link MessageType} to see that a definition is too long. */
  private static final int MAX_TEXT_BYTES = MessageType.MAX_DEFINITION_CHARACTERS + 1;

  private final InputStream source;
  private final boolean seekable;
  private final boolean ownsSource;
  private final ByteBuffer buffer;
  private final long end;
  private long sourcePosition;

  private ByteReader(InputStream source, long start, long length, boolean seekable, boolean owns) {
    this.source = source;
    this.seekable = seekable;
    this.ownsSource = owns;
    this.sourcePosition = start;
    this.end = start + length;
    this.buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, length)).order(LITTLE_ENDIAN);
    buffer.flip();
  }

  /** A part of a file. Positions count from the file's start. */
  public static ByteReader open(Path file, long offset, long length) throws IOException {
    if (offset < 0 || length < 0 || length > Files.size(file) - offset) {
      throw new IOException("a record at byte " + offset + " runs past the end of the file");
    }
    FileChannel channel = FileChannel.open(file);
    return new ByteReader(
        Channels.newInputStream(channel.position(offset)), offset, length, true, true);
  }

  /** The first bytes of a stream, which is closed with them. */
  public static ByteReader of(InputStream stream, long length) {
    return stream instanceof ByteReader in && in.remaining() == length
        ? in
        : new ByteReader(stream, 0, length, false, true);
  }

  /** The next bytes as an input of their own, after which this one is at most at their end. */
  public ByteReader part(long length) throws IOException {
    return new ByteReader(this, 0, require(length), seekable, false);
  }

  public long position() {
    return sourcePosition - buffer.remaining();
  }

  public long remaining() {
    return end - position();
  }

  /** Where a record of this length, which starts here, ends. */
  public long endOf(long length) throws IOException {
    return position() + require(length);
  }

  public int uint8() throws IOException {
    return Byte.toUnsignedInt(buffered(Byte.BYTES).get());
  }

  public int uint16() throws IOException {
    return Short.toUnsignedInt(buffered(Short.BYTES).getShort());
  }

  public long uint32() throws IOException {
    return Integer.toUnsignedLong(buffered(Integer.BYTES).getInt());
  }

  public long int64() throws IOException {
    return buffered(Long.BYTES).getLong();
  }

  public byte[] bytes(long length) throws IOException {
    byte[] bytes = new byte[ReadLimits.messageSize(require(length))];
    for (int done = 0; done < bytes.length; ) {
      done += read(bytes, done, bytes.length - done);
    }
    return bytes;
  }

  /** UTF-8 text of this many bytes, or its first mebibyte. */
  public String text(long length) throws IOException {
    long textEnd = endOf(length);
    String text = new String(bytes(Math.min(length, MAX_TEXT_BYTES)), UTF_8);
    skipTo(textEnd);
    return text;
  }

  public void skipTo(long target) throws IOException {
    if (target < position()) {
      throw new IOException("a record is longer than it says");
    }
    if (target > position()) {
      skip(target - position());
    }
  }

  @Override
  public long skip(long length) throws IOException {
    long target = endOf(length);
    if (seekable && target > sourcePosition) {
      source.skipNBytes(target - sourcePosition);
      sourcePosition = target;
      buffer.position(buffer.limit());
    }
    while (target > sourcePosition) {
      buffer.position(buffer.limit());
      buffered(1);
    }
    buffer.position(buffer.position() + (int) (target - position()));
    return length;
  }

  @Override
  public int read() throws IOException {
    return remaining() == 0 ? -1 : uint8();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0 || remaining() == 0) {
      return length == 0 ? 0 : -1;
    }
    int count = Math.min(length, buffered(1).remaining());
    buffer.get(target, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    if (ownsSource) {
      source.close();
    }
  }

  private long require(long length) throws EOFException {
    if (length < 0 || length > remaining()) {
      throw new EOFException();
    }
    return length;
  }

  /** A buffer from which to take the next {@code count} bytes, which are no more than a header. */
  public ByteBuffer buffered(int count) throws IOException {
    while (buffer.remaining() < count) {
      require(count);
      fill();
    }
    return buffer;
  }

  private void fill() throws IOException {
    buffer.compact();
    try {
      int wanted = (int) Math.min(buffer.remaining(), end - sourcePosition);
      int count = source.read(buffer.array(), buffer.position(), wanted);
      if (count < 0) {
        throw new EOFException();
      }
      buffer.position(buffer.position() + count);
      sourcePosition += count;
    } finally {
      buffer.flip();
    }
  }
}
