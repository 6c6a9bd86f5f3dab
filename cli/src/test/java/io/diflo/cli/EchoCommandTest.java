package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EchoCommandTest {
  private static final MessageType GAUGE =
      MessageType.parse("acme/Gauge", "string note\nbool on\nuint64 big\nfloat32[] bar");

  @TempDir Path folder;
  private Path bag;

  @BeforeEach
  void record() {
    bag = folder.resolve("run");
    Message.Builder gauge = Message.builder(GAUGE).set("note", "é\u001b[2J\n").set("big", -1L);
    try (BagWriter writer = BagWriter.create(bag)) {
      writer.write(
          Delivery.of("/gauge", 1, gauge.set("bar", new double[] {0.5, Double.NaN}).build()));
      writer.write(Delivery.of("/gauge", 2, gauge.set("bar", new double[] {2}).build()));
      writer.write(Delivery.of("/worn", 3, GAUGE, new byte[] {0, 1, 0, 0}));
      writer.write(Delivery.of("/worn", 4, gauge.build()));
    }
  }

  @Test
  void printsEachMessageAsOneLineOfAsciiJson() {
    assertThat(diflo("echo", bag, "/gauge", "--limit", 1).succeeded().out())
        .isEqualTo(
            """
            {"note":"\\u00E9\\u001B[2J\\n","on":false,"big":18446744073709551615,"bar":[0.5,"NaN"]}
            """);
  }

  @Test
  void printsChosenFieldsAsCsv() {
    assertThat(
            diflo("echo", bag, "/gauge", "--field", "bar[0]", "--field", "bar[1]")
                .succeeded()
                .out())
        .isEqualTo("time_ns,bar[0],bar[1]\n1,0.5,NaN\n2,2.0,\n");
  }

  @Test
  void printsTextFieldsQuotedAndWithoutControlCharacters() {
    Path modes = folder.resolve("modes");
    try (BagWriter writer = BagWriter.create(modes)) {
      for (String note : List.of("auto", "a,\"b\"\u001b[2J", "")) {
        writer.write(Delivery.of("/mode", 1, Message.builder(GAUGE).set("note", note).build()));
      }
    }

    assertThat(diflo("echo", modes, "/mode", "--field", "note", "--field", "on").succeeded().out())
        .isEqualTo("time_ns,note,on\n1,auto,0.0\n1,\"a,\"\"b\"\" [2J\",0.0\n1,,0.0\n");
  }

  @Test
  void printsTheSoundMessagesAndThenFailsForTheRest() {
    Invocation echo = diflo("echo", bag, "/worn");

    assertThat(echo.out()).hasLineCount(1);
    assertThat(echo.err()).contains("left out 1 of 2 messages").hasLineCount(1);
    assertThat(echo.status()).isEqualTo(Diflo.BAD_INPUT);
  }

  @Test
  void suggestsTheTopicOrFieldThatWasMeant() {
    diflo("echo", bag, "gauge").refused("did you mean /gauge?");
    diflo("echo", bag, "/gauge", "--field", "bars[0]").refused("did you mean bar?");
  }

  @Test
  void everyCommandThatReadsARecordingTakesAFolderOfTypes() {
    for (String command : List.of("info", "echo", "init", "train", "calibrate", "replay", "play")) {
      assertThat(diflo(command, "--help").succeeded().out()).contains("--msg-path");
    }
    diflo("info", bag, "--msg-path", folder.resolve("none")).refused("is not a folder");
  }
}
