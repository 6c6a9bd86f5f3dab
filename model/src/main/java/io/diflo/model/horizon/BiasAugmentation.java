package io.diflo.model.horizon;

import io.diflo.model.algebra.Moments;
import io.diflo.model.signal.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * How far training windows are moved, to stand for runs that were not recorded. A healthy robot
 * differs from run to run by its sensors' biases, its battery and the day's friction. A field that
 * sees only a few runs learns their offsets by heart, and finds the next run novel.
 *
 * <p>Both sizes are multiples of the spread of the recorded runs' means.
 *
 * @param alongAxes along each principal axis of the samples, which keeps the channels' relations
 * @param alongChannels along each channel alone, which loosens them
 */
public record BiasAugmentation(double alongAxes, double alongChannels) {
  public static final BiasAugmentation NONE = new BiasAugmentation(0, 0);

  /** Draws the offset of a run like {@code runs}, for each channel, in scaled units. */
  Function<RandomGenerator, double[]> among(List<List<float[]>> runs) {
    List<float[]> means = runs.stream().map(Moments::meanOf).toList();
    Moments between = Moments.of(means);
    // The few runs lie closer to their own mean than to the true one.
    double unbiasing = Math.sqrt(runs.size() / Math.max(1.0, runs.size() - 1));
    int channels = means.get(0).length;
    List<double[]> moves = new ArrayList<>();
    for (Moments.Axis axis : Moments.of(Views.joined(runs)).axes()) {
      double[] along = axis.direction();
      moves.add(times(along, alongAxes * unbiasing * between.deviationAlong(along)));
    }
    for (int c = 0; c < channels; c++) {
      double[] alone = new double[channels];
      alone[c] = 1;
      moves.add(times(alone, alongChannels * unbiasing * between.deviationAlong(alone)));
    }
    moves.removeIf(move -> Arrays.stream(move).allMatch(component -> component == 0));
    return random -> {
      double[] offset = new double[channels];
      for (double[] move : moves) {
        double size = random.nextGaussian();
        for (int c = 0; c < channels; c++) {
          offset[c] += size * move[c];
        }
      }
      return offset;
    };
  }

  private static double[] times(double[] direction, double length) {
    return Arrays.stream(direction).map(component -> component * length).toArray();
  }
}
