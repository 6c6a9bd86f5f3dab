package io.diflo.msgs.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstalledTypesTest {
  private static final String IDL =
      """
      ================================================================================
      IDL: acme/msg/Pump
      // A comment; with } in it
      #include "acme/msg/Gauge.idl"
      module acme { module msg {
        typedef double double__9[9];
        module Pump_Constants { const string NOTE = "a;b"; };
        @verbatim (language="comment", text="See https://example.org (\\"here\\")" "\\n")
        struct Pump {
          std_msgs::msg::Header header;
          @default (value="(1, 2)") sequence<unsigned long long, 3> strokes;
          double__9 covariance; /* Rows first. */
          sequence<string<8>> labels;
          octet raw[4], last;
          acme::msg::Gauge gauge;
        };
      }; };
      ================================================================================
      IDL: acme/msg/Gauge
      module acme { module msg { struct Gauge { uint8 structure_needs_at_least_one_member; }; }; };
      """;

  private static final MessageType PUMP =
      MessageType.parse(
          "acme/Pump",
          """
          std_msgs/Header header
          uint64[<=3] strokes
          float64[9] covariance
          string<=8[] labels
          byte[4] raw
          byte last
          Gauge gauge
          ===
          MSG: acme/Gauge
          """);

  @TempDir Path prefix;

  private void install(String file, String text) throws IOException {
    Files.writeString(
        Files.createDirectories(prefix.resolve("share/acme/msg")).resolve(file), text);
  }

  @Test
  void readsIdlAsTheSameTypeAsItsMsgFile() {
    MessageType type = InstalledTypes.NONE.parseIdl("acme/msg/Pump", IDL);

    assertThat(type).isEqualTo(PUMP);
    assertThat(MessageType.parse(type.name(), type.definition())).isEqualTo(PUMP);
  }

  @Test
  void mixesIdlAndMsgFilesInASourcedWorkspace() throws IOException {
    install("Pump.idl", IDL);
    install("Gauge.msg", "\ufeff# Nothing yet.\r\n");
    var types = InstalledTypes.of(List.of(), Map.of("AMENT_PREFIX_PATH", "/nowhere::" + prefix));

    assertThat(types.get("acme/msg/Pump")).isEqualTo(PUMP);
  }

  @ParameterizedTest
  @ValueSource(strings = {"share", "share/acme", "share/acme/msg"})
  void takesAFolderOfPackagesAPackageOrItsMessages(String folder) throws IOException {
    install("Gauge.msg", "float32 bar");
    var types = InstalledTypes.of(List.of(prefix.resolve(folder)), Map.of());

    assertThat(types.get("acme/Gauge").fields()).hasToString("[float32 bar]");
    assertThatThrownBy(() -> types.get("other/Gauge")).hasMessageContaining("--msg-path");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "enum E { A }; => ROS 2 has no 'enum'",
        "module a { struct B { long x => ends too early",
        "module a { struct B { sequence<long> x[2]; }; }; => arrays of arrays",
        "module a { module msg { struct B { B b; }; }; }; => contains itself"
      })
  void refusesIdlThatRos2CannotSend(String idl, String reason) {
    assertThatThrownBy(() -> InstalledTypes.NONE.parseIdl("a/msg/B", idl))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
