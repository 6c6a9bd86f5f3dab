package io.diflo.paper.image;

import io.diflo.paper.experiment.NegativeMiner;
import java.util.List;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/** The miners of Appendix G.1, for square grey conditions. The paper gives them no sizes. */
public final class ImageMiners {
  private static final float BLACK = -1;

  private ImageMiners() {}

  /** Blacks out half the cells of a coarse grid: at random, or as a checkerboard. */
  public static NegativeMiner masking() {
    return of("masking", ImageMiners::masked);
  }

  /** One of block erasing, an elastic deformation, a shear and a change of perspective. */
  public static NegativeMiner transforms() {
    return of(
        "transforms",
        (image, random) ->
            switch (random.nextInt(4)) {
              case 0 -> erased(image, random);
              case 1 -> deformed(image, random);
              case 2 -> sheared(image, random);
              default -> tilted(image, random);
            });
  }

  /** Outlier exposure: one of {@code outliers}, whatever the condition. */
  public static NegativeMiner exposureTo(List<float[]> outliers) {
    return new NegativeMiner(
        "outliers " + DataChecksum.of(outliers.stream()),
        (condition, random) -> outliers.get(random.nextInt(outliers.size())));
  }

  private static NegativeMiner of(
      String name, BiFunction<Image, RandomGenerator, Image> corruption) {
    return new NegativeMiner(
        name, (condition, random) -> corruption.apply(Image.square(1, condition), random).values());
  }

  private static Image masked(Image image, RandomGenerator random) {
    long checkerboard = 0x55aa55aa55aa55aaL;
    long mask = random.nextBoolean() ? random.nextLong() : checkerboard ^ -random.nextInt(2);
    int side = image.width();
    return Image.grey(
        side,
        (x, y) -> {
          int cell = 8 * (int) (8 * y / side) + (int) (8 * x / side);
          return ((mask >> cell) & 1) == 1 ? BLACK : image.sample(x, y, 0);
        });
  }

  private static Image erased(Image image, RandomGenerator random) {
    int side = image.width();
    double centreX = side * random.nextDouble(0.3, 0.7);
    double centreY = side * random.nextDouble(0.3, 0.7);
    double halfWidth = side * random.nextDouble(0.15, 0.3);
    double halfHeight = side * random.nextDouble(0.15, 0.3);
    double fill = random.nextDouble(-1, 1);
    return Image.grey(
        side,
        (x, y) ->
            Math.abs(x - centreX) < halfWidth && Math.abs(y - centreY) < halfHeight
                ? fill
                : image.sample(x, y, 0));
  }

  /** Moves the knots of a 6 × 6 grid by up to a quarter of the side. */
  private static Image deformed(Image image, RandomGenerator random) {
    int side = image.width();
    Image across = Image.grey(6, (x, y) -> side * random.nextDouble(-0.25, 0.25)).resized(side);
    Image down = Image.grey(6, (x, y) -> side * random.nextDouble(-0.25, 0.25)).resized(side);
    return Image.grey(
        side, (x, y) -> image.sample(x + across.sample(x, y, 0), y + down.sample(x, y, 0), 0));
  }

  private static Image sheared(Image image, RandomGenerator random) {
    double centre = (image.width() - 1) / 2.0;
    double slope = signed(random, 0.8, 1.4);
    boolean sideways = random.nextBoolean();
    return Image.grey(
        image.width(),
        (x, y) ->
            sideways
                ? image.sample(x + slope * (y - centre), y, 0)
                : image.sample(x, y + slope * (x - centre), 0));
  }

  private static Image tilted(Image image, RandomGenerator random) {
    int side = image.width();
    double centre = (side - 1) / 2.0;
    double tiltX = signed(random, 0.6, 0.95) / side;
    double tiltY = signed(random, 0.6, 0.95) / side;
    return Image.grey(
        side,
        (x, y) -> {
          double depth = 1 + tiltX * (x - centre) + tiltY * (y - centre);
          return image.sample(centre + (x - centre) / depth, centre + (y - centre) / depth, 0);
        });
  }

  private static double signed(RandomGenerator random, double least, double most) {
    return (random.nextBoolean() ? 1 : -1) * random.nextDouble(least, most);
  }
}
