package io.diflo.msgs.cdr;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.schema.Field;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.Numbers;
import io.diflo.msgs.schema.Primitive;
import io.diflo.msgs.schema.Shape;
import io.diflo.msgs.schema.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Encodes one message. */
final class CdrWriter {
  private ByteBuffer out =
      ByteBuffer.allocate(256)
          .putShort(Cdr.LITTLE_ENDIAN_ID)
          .putShort((short) 0)
          .order(LITTLE_ENDIAN);

  private CdrWriter() {}

  static byte[] encode(Message message) {
    CdrWriter writer = new CdrWriter();
    writer.message(message);
    byte[] bytes = writer.out.array();
    return writer.out.hasRemaining() ? Arrays.copyOf(bytes, writer.out.position()) : bytes;
  }

  private void message(Message message) {
    List<Field> fields = message.type().fields();
    if (fields.isEmpty()) {
      room(1, 1).put((byte) 0); // IDL has no empty structs, so ROS gives them one byte.
    }
    for (int i = 0; i < fields.size(); i++) {
      value(fields.get(i), message.values().get(i));
    }
  }

  private void value(Field field, Value value) {
    if (field.shape() == Shape.SEQUENCE) {
      uint32(value.size());
    }
    if (value instanceof Value.Messages messages) {
      for (int i = 0; i < messages.size(); i++) {
        message(messages.elements().get(i));
      }
    } else if (value instanceof Value.Texts texts) {
      for (int i = 0; i < texts.size(); i++) {
        text(field, texts.elements().get(i));
      }
    } else if (value instanceof Numbers numbers && numbers.size() > 0) {
      numbers.writeTo(room(numbers.type().sizeBytes(), numbers.size()));
    }
  }

  private void text(Field field, String text) {
    if (field.element() == Primitive.STRING) {
      string(text);
    } else {
      wideString(text);
    }
  }

  private void string(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    uint32(utf8.length + 1);
    room(1, utf8.length + 1).put(utf8).put((byte) 0);
  }

  /** ROS 2 sends each UTF-16 unit in four bytes, and no terminator. */
  private void wideString(String text) {
    uint32(text.length());
    text.chars().forEach(this::uint32);
  }

  private void uint32(int value) {
    room(Integer.BYTES, 1).putInt(value);
  }

  /** The buffer, aligned for {@code count} numbers and large enough for them. */
  private ByteBuffer room(int sizeBytes, int count) {
    int start = out.position() + Cdr.padding(out.position(), sizeBytes);
    int end = start + sizeBytes * count;
    if (end > out.capacity()) {
      byte[] larger = Arrays.copyOf(out.array(), Math.max(end, 2 * out.capacity()));
      out = ByteBuffer.wrap(larger).order(LITTLE_ENDIAN);
    }
    return out.position(start);
  }
}
