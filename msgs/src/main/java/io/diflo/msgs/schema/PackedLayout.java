package io.diflo.msgs.schema;

import java.util.List;
import java.util.Optional;

/**
 * The layout of a type that is nothing but numbers of one width, such as a Vector3, a Pose or a
 * TwistWithCovariance. Those follow each other without padding in every wire format, so such a
 * message is decoded by copying its bytes, and its fields are made only when asked for.
 */
final class PackedLayout {
  private static final int MAX_BYTES = 1 << 16;

  private final int widthBytes;

  /** Where each field starts, and then where the last one ends. */
  private final int[] offsets;

  private PackedLayout(int widthBytes, int[] offsets) {
    this.widthBytes = widthBytes;
    this.offsets = offsets;
  }

  static Optional<PackedLayout> of(List<Field> fields) {
    int width = fields.isEmpty() ? 0 : widthOf(fields.get(0));
    int[] offsets = new int[fields.size() + 1];
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      long end = offsets[i] + (long) field.length() * elementBytes(field);
      if (widthOf(field) != width || field.shape() == Shape.SEQUENCE || end > MAX_BYTES) {
        return Optional.empty();
      }
      offsets[i + 1] = (int) end;
    }
    return width == 0 ? Optional.empty() : Optional.of(new PackedLayout(width, offsets));
  }

  /** Of each number. */
  int widthBytes() {
    return widthBytes;
  }

  int count() {
    return sizeBytes() / widthBytes;
  }

  /** The message that starts at {@code start} in little-endian bytes that nobody changes. */
  static Message view(MessageType type, byte[] packed, int start) {
    return new Message(type, new Values(type, packed, start));
  }

  private int sizeBytes() {
    return offsets[offsets.length - 1];
  }

  private static int widthOf(Field field) {
    return field.element() instanceof MessageType nested
        ? nested.packing().map(PackedLayout::widthBytes).orElse(0)
        : ((Primitive) field.element()).sizeBytes();
  }

  private static int elementBytes(Field field) {
    return field.element() instanceof MessageType nested
        ? nested.packing().map(PackedLayout::sizeBytes).orElse(0)
        : widthOf(field);
  }

  private static final class Values extends CheckedValues {
    private final byte[] packed;
    private final int start;

    private Values(MessageType type, byte[] packed, int start) {
      super(type);
      this.packed = packed;
      this.start = start;
    }

    @Override
    public Value get(int position) {
      Field field = type.fields().get(position);
      int offset = start + type.packing().orElseThrow().offsets[position];
      if (!(field.element() instanceof MessageType nested)) {
        return new Numbers((Primitive) field.element(), packed, offset, field.length());
      }
      if (field.shape() == Shape.SCALAR) {
        return new Value.Messages(List.of(view(nested, packed, offset)));
      }
      Message[] elements = new Message[field.length()];
      int elementBytes = nested.packing().orElseThrow().sizeBytes();
      for (int i = 0; i < elements.length; i++) {
        elements[i] = view(nested, packed, offset + i * elementBytes);
      }
      return new Value.Messages(List.of(elements));
    }
  }
}
