package io.diflo.cli;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.mqtt.RobotId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that name the robots which a fleet should have. */
final class ExpectedRobots {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  @Option(
      names = "--expect",
      paramLabel = "ID",
      arity = "1..*",
      description = "Robots that count as stopped if they have never connected.")
  private List<String> ids = new ArrayList<>();

  @Option(names = "--expect-file", paramLabel = "FILE", description = "More of them, one a line.")
  private Optional<Path> file;

  Set<String> get() {
    return Stream.concat(ids.stream(), file.stream().flatMap(ExpectedRobots::idsIn))
        .map(id -> new RobotId(id).name())
        .collect(Collectors.toSet());
  }

  private static Stream<String> idsIn(Path list) {
    try {
      String text = Files.readString(list).replace(BYTE_ORDER_MARK, "");
      if (text.isBlank()) {
        throw new BadInputException(list + " names no robot");
      }
      return text.lines().map(String::strip).filter(line -> !line.isEmpty());
    } catch (IOException e) {
      throw new BadInputException(
          "cannot read " + list + " as UTF-8 text: " + e.getClass().getSimpleName(), e);
    }
  }
}
