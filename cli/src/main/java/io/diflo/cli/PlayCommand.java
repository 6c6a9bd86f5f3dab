package io.diflo.cli;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.ros.Player;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "play",
    description = {
      "Publishes a recording on ROS 2 topics, commands included: keep real robots out of reach.",
      "A CSV file is published on /rows."
    },
    footer = "%nExample:%n  ROS_LOCALHOST_ONLY=1 diflo play run_01@10:95")
final class PlayCommand extends Subcommand {
  @Parameters(paramLabel = "RECORDING", description = "A bag folder, bag file or CSV file.")
  private String name;

  @Option(
      names = "--rate",
      paramLabel = "FACTOR",
      description = "How many times faster than recorded. Default: ${DEFAULT-VALUE}.")
  private double rate = 1;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long to wait for a first subscriber. Default: ${DEFAULT-VALUE}.")
  private double waitSeconds = 10;

  @Option(
      names = "--clock",
      description = "Also publish the recording's time on /clock, for nodes with use_sim_time.")
  private boolean clock;

  @Override
  public Integer call() {
    Recording recording = recording(name);
    var options = new Player.Options(rate, Duration.ofNanos(Nanos.of(waitSeconds)), clock);
    TransportFactory transports = TransportFactory.fromEnvironment(System.getenv());
    CleanShutdown.run(
        () -> {
          try (Transport transport = transports.openTool("play")) {
            Player.play(recording, transport, options);
          }
        });
    return 0;
  }
}
