package io.diflo.msgs.cdr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected bytes are worked out from the CDR rules, not taken from the encoder. */
class CdrTest {
  private static final MessageType MIXED =
      MessageType.parse("demo/Mixed", "int8 a\nfloat64 b\nstring c\nuint16[] d\nfloat32 e");
  private static final Message SAMPLE =
      Message.builder(MIXED)
          .set("a", -1)
          .set("b", 1.0)
          .set("c", "é")
          .set("d", new double[] {65534})
          .set("e", -2)
          .build();
  private static final String LITTLE =
      "00010000 ff00000000000000 000000000000f03f 03000000c3a90000 01000000feff0000 000000c0";
  private static final String BIG =
      "00000000 ff00000000000000 3ff0000000000000 00000003c3a90000 00000001fffe0000 c0000000";

  private static byte[] hex(String spaced) {
    return HexFormat.of().parseHex(spaced.replace(" ", ""));
  }

  @Test
  void alignsEachNumberFromTheEndOfTheHeader() {
    assertThat(Cdr.encode(SAMPLE)).isEqualTo(hex(LITTLE));
  }

  @ParameterizedTest
  @ValueSource(strings = {LITTLE, BIG, LITTLE + "000000"})
  void decodesEitherByteOrderAndTrailingPadding(String bytes) {
    assertThat(Cdr.decode(MIXED, hex(bytes))).isEqualTo(SAMPLE);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 00",
    "std_msgs/Empty e|uint8 after 7, 00 07",
    "float64[] none|uint8 after 7, 00000000 07",
    "wstring w 'aΩ', 02000000 61000000 a9030000",
    "uint64 big 18446744073709551614, feffffffffffffff"
  })
  void agreesWithTheWireOnItsCornerCases(String definition, String body) {
    MessageType type = MessageType.parse("demo/Corner", definition.replace('|', '\n'));
    Message message = Message.builder(type).build();

    assertThat(Cdr.encode(message)).isEqualTo(hex("00010000" + body));
    assertThat(Cdr.decode(type, hex("00010000" + body))).isEqualTo(message);
  }

  /** These bytes came from Fast CDR 1.0.26, which is what rmw_fastrtps sends with. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "00010000 07000000 02000000 61000000 a9030000 00000000 09",
        "00000000 07000000 00000002 00000061 000003a9 00000000 09"
      })
  void readsWideStringsAsFastCdrWritesThem(String bytes) {
    MessageType type =
        MessageType.parse("demo/Wide", "uint8 a 7\nwstring b aΩ\nwstring c\nuint8 d 9");

    assertThat(Cdr.decode(type, hex(bytes))).isEqualTo(Message.builder(type).build());
  }

  @Test
  void readsUnsignedNumbersAsPositive() {
    MessageType type = MessageType.parse("demo/Unsigned", "uint64 a\nuint32 b\nint32 c");
    Message message = Cdr.decode(type, hex("00010000 0000000000000080 ffffffff ffffffff"));

    assertThat(message.number("a")).isEqualTo(0x1p63);
    assertThat(message.integer("b")).isEqualTo(4_294_967_295L);
    assertThat(message.integer("c")).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource({
    "float64[] x, 00010000 ffffffff, x needs 4294967295 bytes",
    "float64[999999999] x, 00010000 00, x needs 7999999992 bytes",
    "string x, 00010000 01000000 61, terminating zero",
    "uint8[<=1] x, 00010000 02000000 0102, uint8[<=1] x",
    "string<=1 x, 00010000 03000000 616100, string<=1 x",
    "uint8 x, 00070000 01, not plain CDR",
    "uint8 x, 0001, encapsulation header"
  })
  void refusesBytesThatAreNotOfTheType(String definition, String bytes, String reason) {
    assertThatThrownBy(() -> Cdr.decode(MessageType.parse("demo/T", definition), hex(bytes)))
        .isInstanceOf(MalformedMessageException.class)
        .hasMessageContaining(reason);
  }
}
