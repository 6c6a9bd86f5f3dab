package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.bench.Scratch;
import io.diflo.bench.speed.NodeSpeed.Audience;
import io.diflo.model.device.Device;
import io.diflo.model.device.OneCore;
import io.diflo.model.folder.Model;
import io.diflo.sim.Robot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The speed benchmark. It trains the models that it needs, and deletes them when it is closed. */
public final class SpeedBench implements AutoCloseable {
  private static final int DEFAULT_HZ = 50;

  /** The parts that {@code --only} can select. */
  public enum Part {
    SOLVE(true),
    REPLAY(true),
    TRAINING(true),
    LATENCY(false),
    NODE(false);

    private final boolean hasPeer;

    Part(boolean hasPeer) {
      this.hasPeer = hasPeer;
    }

    public boolean hasPeer() {
      return hasPeer;
    }
  }

  private final Scratch scratch = Scratch.create();
  private final Map<String, SimulatedModel> trained = new HashMap<>();
  private final Device device;
  private final Optional<PyTorch> peer;
  private final List<String> run;

  /** {@code run} is the command that starts a node in another process, up to its model. */
  public SpeedBench(Device device, Optional<PyTorch> peer, List<String> run) {
    this.device = device;
    this.peer = peer;
    this.run = run;
  }

  /** {@code time} is how long each running node is measured. */
  public List<Result> measure(Part part, Duration time) {
    return switch (part) {
      case SOLVE -> solves(model(Robot.ROVER, DEFAULT_HZ).model());
      case REPLAY -> replay(model(Robot.ROVER, DEFAULT_HZ));
      case TRAINING ->
          Stream.of(TrainingSpeed.DEFAULT, TrainingSpeed.PAPER)
              .flatMap(training -> training.measure(device, peer).stream())
              .toList();
      case LATENCY ->
          Stream.of(
                  arm(100).measureBesideEcho("latency", 100, time),
                  arm(500).measure("latency_500hz", 500, Audience.VERDICTS, time))
              .flatMap(List::stream)
              .toList();
      case NODE -> arm(DEFAULT_HZ).measure("node_50hz", 100, Audience.EVERYTHING, time);
    };
  }

  /** Ten states for each verdict. */
  public List<Result> soak(Duration time) {
    return arm(100).measure("soak", 1000, Audience.VERDICTS, time);
  }

  /** Times a user's model. There is no peer, since that implements only the default recipe. */
  public List<Result> solve(Model model) {
    return OneCore.run(() -> new SolveSpeed(model).on(device, "diflo"));
  }

  private List<Result> solves(Model model) {
    SolveSpeed speed = new SolveSpeed(model);
    return OneCore.run(
        () -> {
          List<Result> results = new ArrayList<>(speed.on(device, "diflo"));
          results.addAll(speed.callOverhead());
          peer.ifPresent(pytorch -> results.addAll(speed.by(pytorch)));
          results.addAll(speed.scoreCost(device, "diflo"));
          return results;
        });
  }

  private List<Result> replay(SimulatedModel rover) {
    return new ReplaySpeed(rover.model(), rover.bag(), device, peer).measure();
  }

  private NodeSpeed arm(int rateHz) {
    return new NodeSpeed(run, model(Robot.ARM, rateHz), device);
  }

  private SimulatedModel model(Robot robot, int rateHz) {
    return trained.computeIfAbsent(
        robot.name() + rateHz,
        name -> SimulatedModel.train(robot, rateHz, device, scratch.folder().resolve(name)));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
