package io.diflo.model.horizon;

import io.diflo.model.algebra.Moments;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Makes negatives that are shaped like faults. PGD alone finds the directions that the network is
 * most sensitive to, which are not those in which robots break.
 *
 * @param bias the size, in scaled units, of a lasting offset on a few channels
 * @param channelShare the chance of each further channel to join the one that always moves
 * @param excess how much of another normal motion is added to this one. That keeps every linear
 *     relation, and so teaches the field how far the robot has been, and not just how its channels
 *     hang together.
 * @param excessShare how many negatives are of that second kind
 */
public record NegativeSampler(Sizes bias, double channelShare, Sizes excess, double excessShare) {
  /** In scaled units. Directions that vary less than this are noise, or relations. */
  private static final double LEAST_MOTION = 0.1;

  /** Log-uniform between two bounds. */
  public record Sizes(double least, double most) {
    double draw(RandomGenerator random) {
      return least * StrictMath.pow(most / least, random.nextDouble());
    }
  }

  /** The motion in each condition, without the noise, by which a field could spot a negative. */
  static List<float[]> motionsIn(List<float[]> conditions) {
    return Affine.denoising(Moments.of(conditions), LEAST_MOTION).apply(conditions);
  }

  /** {@code motions} come from {@link #motionsIn}. */
  float[] applyTo(float[] condition, int channels, List<float[]> motions, RandomGenerator random) {
    return random.nextDouble() < excessShare
        ? withExcess(condition, motions.get(random.nextInt(motions.size())), random)
        : withBias(condition, channels, random);
  }

  /** Half the biases cover the whole condition; the others start at a random block of it. */
  private float[] withBias(float[] condition, int channels, RandomGenerator random) {
    int blocks = condition.length / channels;
    int firstBlock = Math.max(0, random.nextInt(-blocks, blocks));
    double size = bias.draw(random);
    int certain = random.nextInt(channels);
    float[] negative = condition.clone();
    for (int c = 0; c < channels; c++) {
      if (c == certain || random.nextDouble() < channelShare) {
        float offset = (float) (random.nextBoolean() ? size : -size);
        for (int block = firstBlock; block < blocks; block++) {
          negative[block * channels + c] += offset;
        }
      }
    }
    return negative;
  }

  private float[] withExcess(float[] condition, float[] motion, RandomGenerator random) {
    double size = random.nextBoolean() ? excess.draw(random) : -excess.draw(random);
    float[] negative = condition.clone();
    for (int i = 0; i < negative.length; i++) {
      negative[i] += (float) (size * motion[i]);
    }
    return negative;
  }
}
