package io.diflo.sim;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.FieldPath;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every sensor channel and the true speed of a run, sampled each 20 ms. */
final class SensorLog {
  static final int HZ = 50;

  private final List<String> channels;
  private final double[][] values;
  private final double[] speeds;

  /** Records the next seconds of a simulation. */
  SensorLog(Robot robot, Simulation simulation, int seconds) {
    channels = robot.sensorChannels();
    values = new double[channels.size()][seconds * HZ];
    speeds = new double[seconds * HZ];
    List<FieldPath> paths = channels.stream().map(SensorLog::path).toList();
    for (int sample = 0; sample < speeds.length; sample++) {
      simulation.step();
      for (Delivery delivery : simulation.step()) {
        for (int c = 0; c < channels.size(); c++) {
          if (channels.get(c).startsWith(delivery.topic())) {
            values[c][sample] = paths.get(c).read(delivery.message()).orElseThrow();
          }
        }
      }
      speeds[sample] = simulation.speed();
    }
  }

  static SensorLog of(Robot robot, long seed, int seconds, Fault... faults) {
    Simulation simulation = robot.start(seed, 0);
    Arrays.stream(faults).forEach(simulation::inject);
    return new SensorLog(robot, simulation, seconds);
  }

  /** A fault of size 1 on its default target. */
  static Fault fault(Fault.Kind kind, double onsetSeconds) {
    return new Fault(kind, onsetSeconds, 1, Optional.empty());
  }

  private static FieldPath path(String channel) {
    return FieldPath.parse(channel.substring(channel.lastIndexOf('/') + 1));
  }

  double[] channel(String name) {
    return values[channels.indexOf(name)];
  }

  double[] joint(String field, String joint) {
    return channel("/joint_states/" + field + "[" + joint + "]");
  }

  double[] speeds() {
    return speeds;
  }

  IntStream samples() {
    return IntStream.range(0, speeds.length);
  }

  static DoubleSummaryStatistics statistics(double[] values) {
    return Arrays.stream(values).summaryStatistics();
  }
}
