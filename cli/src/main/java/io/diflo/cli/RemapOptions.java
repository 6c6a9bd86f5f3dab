package io.diflo.cli;

import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Remapping;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Other names for the topics of whichever recordings have them, so that robots share a model. */
final class RemapOptions {
  @Option(
      names = "--remap",
      paramLabel = "FROM:=TO",
      description = "Rename a topic or a namespace. May repeat. RUN,FROM:=TO does so in one run.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--strip-namespace",
      paramLabel = "NS",
      description = "Read NS/odom as /odom, and so on. May repeat: each NS is a robot of its own.")
  private List<String> namespaces = new ArrayList<>();

  /**
   * From a recording to the remapped ones: one for each namespace that it has, or else just one.
   */
  Function<Recording, Stream<Recording>> get() {
    Remapping remapping = Remapping.parse(rules);
    List<Remapping> robots = namespaces.stream().distinct().map(Remapping::stripping).toList();
    return recording -> {
      List<Remapping> present = robots.stream().filter(r -> r.appliesTo(recording)).toList();
      return (present.isEmpty() ? List.of(Remapping.NONE) : present)
          .stream().map(robot -> recording.remapped(remapping.then(robot)));
    };
  }
}
