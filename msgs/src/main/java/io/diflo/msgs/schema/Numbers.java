package io.diflo.msgs.schema;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * The content of a numeric field. It stays packed as on the wire, little-endian, so that an image
 * takes no more memory decoded than encoded and 64-bit integers stay exact.
 */
public final class Numbers implements Value {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final Primitive type;
  private final byte[] packed;
  private final int start;
  private final int size;

  /** A view of {@code size} numbers from {@code start} on, in bytes that nobody changes. */
  Numbers(Primitive type, byte[] packed, int start, int size) {
    this.type = type;
    this.packed = packed;
    this.start = start;
    this.size = size;
  }

  static Numbers zeros(Primitive type, int count) {
    return new Numbers(type, new byte[Math.multiplyExact(count, type.sizeBytes())], 0, count);
  }

  static Numbers of(Primitive type, double... values) {
    Numbers numbers = zeros(type, values.length);
    if (type == Primitive.FLOAT64) {
      ByteBuffer.wrap(numbers.packed).order(LITTLE_ENDIAN).asDoubleBuffer().put(values);
      return numbers;
    }
    for (int i = 0; i < values.length; i++) {
      double value = values[i];
      if (type == Primitive.FLOAT32) {
        numbers.putBits(i, Float.floatToRawIntBits((float) value));
      } else if (value == Math.rint(value) && Math.abs(value) < 0x1p63) {
        numbers.putInteger(i, (long) value);
      } else {
        throw new IllegalArgumentException(value + " does not fit " + type.keyword());
      }
    }
    return numbers;
  }

  static Numbers ofIntegers(Primitive type, long... values) {
    if (type.isFloatingPoint()) {
      return of(type, Arrays.stream(values).asDoubleStream().toArray());
    }
    Numbers numbers = zeros(type, values.length);
    for (int i = 0; i < values.length; i++) {
      numbers.putInteger(i, values[i]);
    }
    return numbers;
  }

  public Primitive type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  public double number(int index) {
    return switch (type) {
      case FLOAT64 -> Double.longBitsToDouble(bits(index));
      case FLOAT32 -> Float.intBitsToFloat((int) bits(index));
      case UINT64 -> (double) bits(index) + (bits(index) < 0 ? 0x1p64 : 0);
      default -> (double) integer(index);
    };
  }

  /** The exact value. A {@code uint64} of 2⁶³ or more comes back negative, as Java has it. */
  public long integer(int index) {
    long bits = bits(index);
    return switch (type) {
      case FLOAT32, FLOAT64 -> throw new IllegalArgumentException("not an integer: " + this);
      case BOOL -> bits == 0 ? 0 : 1;
      case INT8 -> (byte) bits;
      case INT16 -> (short) bits;
      case INT32 -> (int) bits;
      default -> bits;
    };
  }

  /** Appends the numbers, little-endian. */
  public void writeTo(ByteBuffer target) {
    target.put(packed, start, size * type.sizeBytes());
  }

  double[] toArray() {
    double[] numbers = new double[size()];
    Arrays.setAll(numbers, this::number);
    return numbers;
  }

  /** A copy, overwritten from {@code index} on. */
  Numbers with(int index, Numbers replacement) {
    byte[] copy = bytes();
    replacement.writeTo(ByteBuffer.wrap(copy).position(index * type.sizeBytes()));
    return new Numbers(type, copy, 0, size);
  }

  private byte[] bytes() {
    return Arrays.copyOfRange(packed, start, start + size * type.sizeBytes());
  }

  private long bits(int index) {
    int width = type.sizeBytes();
    int offset = start + Objects.checkIndex(index, size) * width;
    if (width == Long.BYTES) {
      return (long) LONGS.get(packed, offset);
    }
    long bits = 0;
    for (int i = width - 1; i >= 0; i--) {
      bits = (bits << 8) | (packed[offset + i] & 0xff);
    }
    return bits;
  }

  private void putBits(int index, long bits) {
    int width = type.sizeBytes();
    for (int i = 0; i < width; i++) {
      packed[index * width + i] = (byte) (bits >> (8 * i));
    }
  }

  private void putInteger(int index, long value) {
    putBits(index, value);
    if (integer(index) != value) {
      throw new IllegalArgumentException(value + " does not fit " + type.keyword());
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Numbers that
        && type == that.type
        && Arrays.equals(bytes(), that.bytes());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes());
  }

  @Override
  public String toString() {
    return Arrays.toString(toArray());
  }
}
