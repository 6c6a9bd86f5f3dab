package io.diflo.node.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogTest {
  @TempDir Path folder;

  private List<String> log(AuditEvent... events) throws IOException {
    try (var log = new EventLog(folder, "m1", false, InstantSource.fixed(Instant.EPOCH))) {
      List.of(events).forEach(log::add);
    }
    return Files.readAllLines(folder.resolve("events.jsonl"));
  }

  @Test
  void writesOneObjectALineWithTheReleasedFields() throws IOException {
    var stop =
        new AuditEvent.Stopped(
            "clock", "late", List.of("a"), true, OptionalDouble.empty(), 7, Optional.of("b"));
    String start = "{'time':'1970-01-01T00:00:00.000Z','event':'%s','model_id':'m1','shadow':false";

    assertThat(
            log(
                stop,
                new AuditEvent.Requested("reset", true, Optional.empty()),
                new AuditEvent.Cleared()))
        .map(line -> line.replace('"', '\''))
        .containsExactly(
            start.formatted("stop")
                + ",'reason':'clock','detail':'late','blame':['a'],'latched':true,'risk':null"
                + ",'stamp_nanos':7,'bag':'b'}",
            start.formatted("reset") + ",'granted':true,'refusal':null}",
            start.formatted("clear") + "}");
  }

  @Test
  void aUsersTextStaysTextAndHalfALineSpoilsNoOther() throws IOException {
    String name = "a\"}\n{\033[2J ±";
    Files.writeString(folder.resolve("events.jsonl"), "{\"time\":\"19");

    List<String> lines = log(new AuditEvent.Started(name, Optional.empty()));

    assertThat(lines).hasSize(2);
    assertThat(lines.get(1)).isPrintable().isASCII();
    assertThat(new ObjectMapper().readTree(lines.get(1)).get("node").asText()).isEqualTo(name);
  }

  @Test
  void rotationDropsOnlyTheOldestFile() throws IOException {
    var file = new RotatingFile(folder, "e", ".jsonl", /* maxBytes= */ 4, /* oldFiles= */ 2);
    for (int line = 1; line <= 7; line++) {
      file.append(line + "\n");
    }
    assertThat(folder.resolve("e.jsonl")).hasContent("7");
    assertThat(folder.resolve("e.1.jsonl")).hasContent("5\n6");
    assertThat(folder.resolve("e.2.jsonl")).hasContent("3\n4");
    assertThat(folder.resolve("e.3.jsonl")).doesNotExist();
  }
}
