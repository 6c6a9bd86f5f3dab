package io.diflo.msgs.schema;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * Decodes one message. Every length is checked against the bytes that remain.
 *
 * <p>In CDR each number is aligned to its size. ROS 1's format is little-endian CDR less that
 * padding and the strings' terminators.
 */
public final class WireReader {
  /** Fields and strings in one message; a run of numbers is one. A path takes 7 for each pose. */
  private static final int MAX_VALUES = 1_000_000;

  private static final MessageType HEADER = BuiltInTypes.get("std_msgs/Header");

  /**
   * What a field holds. A method for each keeps the JIT from inlining the recursion into one huge
   * method, which took it longer to compile than a million messages take to decode.
   */
  private enum Kind {
    NUMBERS {
      @Override
      Value read(WireReader wire, Field field, int count) {
        Primitive type = (Primitive) field.element();
        return new Numbers(type, wire.numbers(type.sizeBytes(), count, field), 0, count);
      }
    },
    TEXTS {
      @Override
      Value read(WireReader wire, Field field, int count) {
        String[] texts = new String[count];
        for (int i = 0; i < count; i++) {
          texts[i] = field.element() == Primitive.STRING ? wire.string(field) : wire.wide(field);
          wire.checkBound(texts[i].length(), field.stringBound(), field);
        }
        return new Value.Texts(List.of(texts));
      }
    },
    PACKED_MESSAGE {
      @Override
      Value read(WireReader wire, Field field, int count) {
        return new Value.Messages(List.of(wire.packed((MessageType) field.element())));
      }
    },
    MESSAGES {
      @Override
      Value read(WireReader wire, Field field, int count) {
        Message[] messages = new Message[count];
        for (int i = 0; i < count; i++) {
          messages[i] = wire.message((MessageType) field.element());
        }
        return new Value.Messages(List.of(messages));
      }
    };

    abstract Value read(WireReader wire, Field field, int count);

    static Kind of(Field field) {
      if (field.element() instanceof MessageType nested) {
        return field.shape() == Shape.SCALAR && nested.packing().isPresent()
            ? PACKED_MESSAGE
            : MESSAGES;
      }
      return ((Primitive) field.element()).isText() ? TEXTS : NUMBERS;
    }
  }

  private final MessageType root;
  private final byte[] bytes;
  private final ByteBuffer in;
  private final int origin;
  private final boolean ros1;
  private long valueCount;

  private WireReader(MessageType root, byte[] bytes, int origin, ByteOrder order, boolean ros1) {
    this.root = root;
    this.bytes = bytes;
    this.in = ByteBuffer.wrap(bytes).position(origin).order(order);
    this.origin = origin;
    this.ros1 = ros1;
  }

  /** Reads a message's fields from {@code start} on, and allows so many bytes after them. */
  public static Message cdr(
      MessageType type, byte[] bytes, int start, ByteOrder order, int maxTrailingBytes) {
    return new WireReader(type, bytes, start, order, false).whole(maxTrailingBytes);
  }

  /** Reads exactly one message of ROS 1, as either of the {@link Ros1Types}. */
  public static Message ros1(MessageType type, byte[] bytes) {
    return new WireReader(type, bytes, 0, LITTLE_ENDIAN, true).whole(0);
  }

  private Message whole(int maxTrailingBytes) {
    Message message = message(root);
    if (in.remaining() > maxTrailingBytes) {
      throw malformed(in.remaining() + " bytes follow its last field");
    }
    return message;
  }

  private Message message(MessageType type) {
    List<Field> fields = type.fields();
    if (ros1 && type.equals(HEADER)) {
      skip(Integer.BYTES, "seq");
    } else if (!ros1 && fields.isEmpty()) {
      skip(1, type.name()); // IDL has no empty structs, so ROS 2 gives them one byte.
    }
    Value[] values = new Value[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      Kind kind = Kind.of(field);
      int count = field.shape() == Shape.SEQUENCE ? length(field) : field.length();
      checkBound(count, field.sequenceBound(), field);
      valueCount += kind == Kind.NUMBERS ? 1 : Math.max(1, count);
      if (valueCount > MAX_VALUES) {
        throw malformed("it holds more than " + MAX_VALUES + " values");
      }
      values[i] = kind.read(this, field, count);
    }
    return CheckedValues.message(type, values);
  }

  private Message packed(MessageType type) {
    PackedLayout packing = type.packing().orElseThrow();
    return PackedLayout.view(
        type, numbers(packing.widthBytes(), packing.count(), type.fields().get(0)), 0);
  }

  /** The next numbers, little-endian. */
  private byte[] numbers(int width, int count, Field field) {
    align(width, count, field);
    int start = in.position();
    byte[] packed = Arrays.copyOfRange(bytes, start, start + width * count);
    if (in.order() != LITTLE_ENDIAN) {
      // Widths are powers of two, so this mirrors the position within each number.
      for (int i = 0; i < packed.length; i++) {
        packed[i ^ (width - 1)] = in.get(start + i);
      }
    }
    in.position(start + packed.length);
    return packed;
  }

  private String string(Field field) {
    int length = length(field);
    if (length == 0) {
      return ""; // Some writers leave out the terminator of an empty string.
    }
    int start = in.position();
    if (!ros1 && in.get(start + length - 1) != 0) {
      throw malformed(field.name() + " lacks its terminating zero");
    }
    in.position(start + length);
    return new String(bytes, start, ros1 ? length : length - 1, UTF_8);
  }

  private String wide(Field field) {
    int length = length(field);
    align(Integer.BYTES, length, field);
    char[] units = new char[length];
    for (int i = 0; i < length; i++) {
      units[i] = (char) in.getInt();
    }
    return new String(units);
  }

  private int length(Field field) {
    align(Integer.BYTES, 1, field);
    int length = in.getInt();
    require(Integer.toUnsignedLong(length), field.name());
    return length;
  }

  private void checkBound(int length, int bound, Field field) {
    if (bound != Field.UNBOUNDED && length > bound) {
      throw malformed("the value does not fit " + field);
    }
  }

  /** Moves to the first of {@code count} numbers. An empty sequence has nothing to align. */
  private void align(int sizeBytes, int count, Field field) {
    int padding = ros1 || count == 0 ? 0 : (origin - in.position()) & (sizeBytes - 1);
    require(padding + (long) count * sizeBytes, field.name());
    in.position(in.position() + padding);
  }

  private void skip(int count, String what) {
    require(count, what);
    in.position(in.position() + count);
  }

  private void require(long count, String what) {
    if (count > in.remaining()) {
      throw malformed(what + " needs " + count + " bytes, but " + in.remaining() + " are left");
    }
  }

  private MalformedMessageException malformed(String reason) {
    return new MalformedMessageException("malformed " + root + ": " + reason);
  }
}
