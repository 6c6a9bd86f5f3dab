package io.diflo.cli;

import static java.util.stream.Collectors.toSet;

import io.diflo.console.MsgPathOption;
import io.diflo.console.Text;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.recorder.TopicRecorder;
import io.diflo.node.ros.EmptyGraph;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    description = {
      "Records ROS 2 topics to an MCAP bag, until Ctrl-C or for a given time.",
      "Exits with 1 if a named topic, or the whole bag, got no message."
    },
    footer = "%nExample:%n  diflo record --out run_01 /joint_states /odom /imu --seconds 120")
final class RecordCommand extends Subcommand {
  @Parameters(paramLabel = "TOPIC", description = "What to record. Default: every topic.")
  private List<String> topics = List.of();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "BAG",
      description = "The bag's folder, which must be new or empty.")
  private Path out;

  @Option(names = "--seconds", paramLabel = "N", description = "Stop after this long.")
  private double seconds = Double.POSITIVE_INFINITY;

  @Mixin private MsgPathOption msgPath;

  @Override
  public Integer call() {
    if (!(seconds > 0)) {
      throw new BadInputException("--seconds must be above 0");
    }
    InstalledTypes types = msgPath.types();
    Set<String> named =
        topics.stream().map(topic -> topic.startsWith("/") ? topic : "/" + topic).collect(toSet());
    TransportFactory transports = TransportFactory.fromEnvironment(System.getenv());
    Map<String, Long> counts = new TreeMap<>();
    CleanShutdown.run(
        () -> {
          counts.putAll(record(transports, types, named));
          print(summary(counts));
        });
    boolean complete =
        counts.values().stream().anyMatch(count -> count > 0)
            && named.stream().allMatch(topic -> counts.getOrDefault(topic, 0L) > 0);
    return complete ? 0 : 1;
  }

  private Map<String, Long> record(
      TransportFactory transports, InstalledTypes types, Set<String> named) {
    try (Transport transport = transports.openTool("record");
        BagWriter bag = BagWriter.create(out)) {
      var recorder = new TopicRecorder(transport, types, named);
      return recorder.record(
          Duration.ofNanos(Nanos.of(seconds)),
          each -> bag.write(each, recorder.offeredQos(each.topic())));
    }
  }

  private String summary(Map<String, Long> counts) {
    if (counts.isEmpty()) {
      return Text.printable(
          out + " is empty: no topic was found, " + EmptyGraph.advice(System.getenv()));
    }
    List<List<String>> rows = new ArrayList<>(List.of(List.of("topic", "messages")));
    counts.forEach((topic, count) -> rows.add(List.of(topic, count.toString())));
    return Text.table(1, rows);
  }
}
