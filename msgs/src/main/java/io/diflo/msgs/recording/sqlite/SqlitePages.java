package io.diflo.msgs.recording.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.ReadLimits;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of an SQLite file straight from its pages (https://sqlite.org/fileformat2.html).
 * This is for a file that was cut off: SQLite reaches a table's rows through pages that it wrote
 * after them, and so finds none.
 */
final class SqlitePages implements Closeable {
  private static final int PAGE_SIZE_OFFSET = 16;
  private static final int PAGE_COUNT_OFFSET = 28;
  private static final int HEADER_BYTES = 100;
  private static final int TABLE_LEAF = 0x0d;
  private static final int LEAF_HEADER_BYTES = 8;

  /** rosbag2's widest table has six. */
  private static final int MAX_COLUMNS = 8;

  /** Takes a row. Its columns are null, Long, String or byte[]; its id is not among them. */
  interface Visitor {
    void visit(long id, List<@Nullable Object> columns) throws IOException;
  }

  private final RandomAccessFile file;
  private final int pageBytes;
  private final long declaredBytes;
  private final long pageCount;

  /** Looks at the whole pages among the first {@code length} bytes. */
  SqlitePages(Path path, long length) throws IOException {
    ByteBuffer header;
    try (ByteReader in = ByteReader.open(path, 0, Files.size(path))) {
      header = ByteBuffer.wrap(in.bytes(HEADER_BYTES));
    }
    int size = header.getChar(PAGE_SIZE_OFFSET);
    pageBytes = size == 1 ? 1 << 16 : size;
    if (pageBytes < 512 || Integer.bitCount(pageBytes) != 1) {
      throw new IOException("its SQLite header is damaged");
    }
    declaredBytes = Integer.toUnsignedLong(header.getInt(PAGE_COUNT_OFFSET)) * pageBytes;
    pageCount = length / pageBytes;
    file = new RandomAccessFile(path.toFile(), "r");
  }

  int pageBytes() {
    return pageBytes;
  }

  /** How long the file says that it is. */
  long declaredBytes() {
    return declaredBytes;
  }

  /** Visits the whole rows, of whichever table, on the page at {@code offset}. */
  void forEachRow(long offset, Visitor visitor) throws IOException {
    ByteBuffer page = page(offset / pageBytes + 1);
    if (page.get(0) != TABLE_LEAF) {
      return;
    }
    int cells = Math.min(page.getChar(3), (pageBytes - LEAF_HEADER_BYTES) / Short.BYTES);
    for (int cell = 0; cell < cells; cell++) {
      long id;
      List<@Nullable Object> columns;
      try {
        page.position(page.getChar(LEAF_HEADER_BYTES + Short.BYTES * cell));
        long length = varint(page);
        id = varint(page);
        columns = columns(payload(page, length));
      } catch (EOFException | BufferUnderflowException | IllegalArgumentException notWhole) {
        continue;
      }
      visitor.visit(id, columns);
    }
  }

  /** A long row starts on its page, and goes on through a chain of others. */
  private ByteBuffer payload(ByteBuffer page, long length) throws IOException {
    if (length < 0 || length > Math.min(pageCount * pageBytes, ReadLimits.MESSAGE_BYTES)) {
      throw new EOFException();
    }
    byte[] payload = new byte[(int) length];
    int done = localBytes(payload.length);
    page.get(payload, 0, done);
    for (long next = done < length ? page.getInt() : 0; done < length; ) {
      ByteBuffer overflow = page(next);
      next = overflow.getInt();
      int count = Math.min(overflow.remaining(), payload.length - done);
      overflow.get(payload, done, count);
      done += count;
    }
    return ByteBuffer.wrap(payload);
  }

  /** How much of a row stays on its own page, by the file format's rule. */
  private int localBytes(int length) {
    int most = pageBytes - 35;
    int least = (pageBytes - 12) * 32 / 255 - 23;
    int spilling = least + (length - least) % (pageBytes - 4);
    return length <= most ? length : spilling <= most ? spilling : least;
  }

  private static List<@Nullable Object> columns(ByteBuffer row) {
    ByteBuffer values = row.duplicate().position((int) varint(row));
    int typesEnd = values.position();
    List<@Nullable Object> columns = new ArrayList<>();
    while (row.position() < typesEnd && columns.size() < MAX_COLUMNS) {
      columns.add(value(varint(row), values));
    }
    return columns;
  }

  private static @Nullable Object value(long type, ByteBuffer values) {
    if (type >= 12) {
      if ((type - 12) / 2 > values.remaining()) {
        throw new BufferUnderflowException();
      }
      byte[] bytes = new byte[(int) (type - 12) / 2];
      values.get(bytes);
      return type % 2 == 0 ? bytes : new String(bytes, UTF_8);
    }
    return switch ((int) type) {
      case 1, 2, 3, 4 -> integer(values, (int) type);
      case 5 -> integer(values, 6);
      case 6 -> integer(values, 8);
      case 8, 9 -> Long.valueOf(type - 8);
      default -> null;
    };
  }

  private static Long integer(ByteBuffer from, int bytes) {
    long value = from.get();
    for (int i = 1; i < bytes; i++) {
      value = (value << 8) | Byte.toUnsignedInt(from.get());
    }
    return value;
  }

  private static long varint(ByteBuffer from) {
    long value = 0;
    for (int i = 0; i < 8; i++) {
      byte next = from.get();
      value = (value << 7) | (next & 0x7f);
      if (next >= 0) {
        return value;
      }
    }
    return (value << 8) | Byte.toUnsignedInt(from.get());
  }

  /** Pages count from 1. */
  private ByteBuffer page(long number) throws IOException {
    if (number < 1 || number > pageCount) {
      throw new EOFException();
    }
    byte[] page = new byte[pageBytes];
    file.seek((number - 1) * pageBytes);
    file.readFully(page);
    return ByteBuffer.wrap(page);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
