package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What came of running {@code diflo} in this process. */
record Invocation(int status, String out, String err) {
  static Invocation diflo(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] args = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    int status =
        Diflo.commandLine(args)
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(args);
    return new Invocation(status, out.toString(), err.toString());
  }

  Invocation succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  void refused(String reason) {
    assertThat(status).as(err).isEqualTo(Diflo.BAD_INPUT);
    assertThat(err).contains(reason).hasLineCount(1);
    assertThat(out).isEmpty();
  }

  JsonNode json() throws JsonProcessingException {
    return new ObjectMapper().readTree(succeeded().out);
  }
}
