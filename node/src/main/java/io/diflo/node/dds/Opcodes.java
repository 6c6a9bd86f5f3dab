package io.diflo.node.dds;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.ElementType;
import io.diflo.msgs.schema.Field;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.Primitive;
import io.diflo.msgs.schema.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Compiles a message type into the program that Cyclone runs over each sample (see dds_opcodes.h)
 * to reject truncated CDR and to swap a big-endian sender's bytes.
 *
 * <p>Such a program also says where each field lies in a C struct. We have no struct, so all fields
 * and all elements of a nested type lie on top of each other, at offset 0. That is good for one
 * struct only, the one that is all zeros: it reads as a blank message of any type.
 */
final class Opcodes {
  private static final int RETURN = 0;
  private static final int FIELD = 0x01 << 24;
  private static final int TYPE_SHIFT = 16;
  private static final int ELEMENT_TYPE_SHIFT = 8;

  private static final int ONE_BYTE = 0x01;
  private static final int TWO_BYTES = 0x02;
  private static final int FOUR_BYTES = 0x03;
  private static final int EIGHT_BYTES = 0x04;
  private static final int STRING = 0x05;
  private static final int SEQUENCE = 0x07;
  private static final int ARRAY = 0x08;
  private static final int STRUCT = 0x0a;

  private static final int OFFSET = 0;
  private static final int STRUCT_BYTES = 0;

  // The words between the start of an instruction and the program for its elements.
  private static final int SEQUENCE_WORDS = 4;
  private static final int ARRAY_WORDS = 5;

  private static final int JUMP_SHIFT = 16;
  private static final int MAX_JUMP = 0xffff;

  /** The size of dds_sequence_t, the widest thing in a struct that is not an array. */
  private static final int SEQUENCE_BYTES = 24;

  private Opcodes() {}

  static int[] of(MessageType type) {
    return join(scalar(type), RETURN);
  }

  /** Enough bytes of zeros for the program to read them as a blank message. */
  static int sampleBytes(MessageType type) {
    return type.fields().stream()
        .mapToInt(
            field ->
                field.element() instanceof MessageType nested
                    ? sampleBytes(nested)
                    : Math.multiplyExact(field.length(), Long.BYTES))
        .reduce(SEQUENCE_BYTES, Math::max);
  }

  private static int[] field(Field field) {
    ElementType element = field.element();
    if (field.shape() == Shape.SCALAR) {
      return scalar(element);
    }
    boolean array = field.shape() == Shape.ARRAY;
    int instruction = instruction(array ? ARRAY : SEQUENCE, code(element));
    if (code(element) != STRUCT) {
      return array ? words(instruction, OFFSET, field.length()) : words(instruction, OFFSET);
    }
    int[] program = join(scalar(element), RETURN);
    int[] head =
        array
            ? words(instruction, OFFSET, field.length(), jumps(ARRAY_WORDS, program), STRUCT_BYTES)
            : words(instruction, OFFSET, STRUCT_BYTES, jumps(SEQUENCE_WORDS, program));
    return join(head, program);
  }

  /** CDR puts nothing around a nested message, so its fields stand in for it. */
  private static int[] scalar(ElementType element) {
    if (element == Primitive.WSTRING) {
      // Cyclone has no wide strings. ROS 2 sends one as a sequence of 4-byte units.
      return words(instruction(SEQUENCE, FOUR_BYTES), OFFSET);
    }
    if (element instanceof MessageType message) {
      return message.fields().isEmpty()
          ? scalar(Primitive.UINT8) // IDL has no empty structs, so ROS 2 gives them one byte.
          : message.fields().stream().flatMapToInt(field -> Arrays.stream(field(field))).toArray();
    }
    return words(instruction(code(element), 0), OFFSET);
  }

  private static int code(ElementType element) {
    if (!(element instanceof Primitive primitive)) {
      return STRUCT;
    }
    return switch (primitive) {
      case BOOL, BYTE, CHAR, INT8, UINT8 -> ONE_BYTE;
      case INT16, UINT16 -> TWO_BYTES;
      case INT32, UINT32, FLOAT32 -> FOUR_BYTES;
      case INT64, UINT64, FLOAT64 -> EIGHT_BYTES;
      case STRING -> STRING;
      case WSTRING -> STRUCT;
    };
  }

  private static int instruction(int type, int elementType) {
    return FIELD | (type << TYPE_SHIFT) | (elementType << ELEMENT_TYPE_SHIFT);
  }

  /** Two distances in one word: to the next field, and to the program for each element. */
  private static int jumps(int headWords, int[] program) {
    int toNextField = headWords + program.length;
    if (toNextField > MAX_JUMP) {
      throw new BadInputException("a message type nests more fields than Cyclone DDS can describe");
    }
    return (toNextField << JUMP_SHIFT) | headWords;
  }

  private static int[] words(int... words) {
    return words;
  }

  private static int[] join(int[] first, int... second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
