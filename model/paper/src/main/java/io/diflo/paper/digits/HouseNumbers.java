package io.diflo.paper.digits;

import io.diflo.paper.image.Image;
import io.diflo.paper.image.LabelledImage;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A stand-in for SVHN: digits drawn in colour, between parts of others, on a cluttered wall. */
final class HouseNumbers {
  private static final int SIDE = 32;
  private static final int PATCHES = 6;

  /** Each digit's stroke, as points "xy" on a grid that is 0 to 4 across and 0 to 8 down. */
  private static final List<String> STROKES =
      List.of(
          "10 30 42 46 38 18 06 02 10",
          "12 30 38",
          "01 10 30 41 43 08 48",
          "01 10 30 41 43 24 45 47 38 18 07",
          "38 30 06 46",
          "40 00 04 23 44 47 38 18 07",
          "30 11 04 07 18 38 47 45 34 14 05",
          "00 40 18",
          "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
          "43 34 14 03 01 10 30 41 44 37 18");

  private HouseNumbers() {}

  /** {@code count} pictures, of each digit in turn. Another seed gives others. */
  static List<LabelledImage> drawn(int count, long seed) {
    var random = new SplittableRandom(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              Image image = draw(i % STROKES.size(), random);
              return new LabelledImage(i % STROKES.size(), () -> image);
            })
        .toList();
  }

  private static Image draw(int digit, RandomGenerator random) {
    var picture = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = picture.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    boolean lightWall = random.nextBoolean();
    pen.setColor(colour(lightWall, 1, random));
    pen.fillRect(0, 0, SIDE, SIDE);
    for (int i = 0; i < PATCHES; i++) {
      pen.setColor(colour(random.nextBoolean(), 0.2f, random));
      pen.fillRect(
          random.nextInt(-8, SIDE),
          random.nextInt(-8, SIDE),
          random.nextInt(2, 20),
          random.nextInt(2, 20));
    }
    pen.setColor(colour(!lightWall, 1, random));
    pen.setStroke(
        new BasicStroke(random.nextFloat(2.5f, 4), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    var placing =
        AffineTransform.getTranslateInstance(random.nextDouble(14, 18), random.nextDouble(15, 17));
    placing.rotate(random.nextDouble(-0.15, 0.15));
    placing.scale(random.nextDouble(2.4, 3.2), random.nextDouble(2.4, 3));
    for (int place = -1; place <= 1; place++) {
      if (place == 0 || random.nextBoolean()) {
        int shown = place == 0 ? digit : random.nextInt(STROKES.size());
        pen.draw(placing.createTransformedShape(stroke(shown, 6.5 * place)));
      }
    }
    pen.dispose();
    return Image.of(picture);
  }

  private static Path2D stroke(int digit, double centre) {
    String points = STROKES.get(digit);
    Path2D path = new Path2D.Double();
    for (int i = 0; i < points.length(); i += 3) {
      double x = centre + (points.charAt(i) - '2');
      double y = points.charAt(i + 1) - '4';
      if (i == 0) {
        path.moveTo(x, y);
      }
      path.lineTo(x, y);
    }
    return path;
  }

  private static Color colour(boolean light, float opacity, RandomGenerator random) {
    float least = light ? 0.55f : 0;
    return new Color(
        least + random.nextFloat(0.45f),
        least + random.nextFloat(0.45f),
        least + random.nextFloat(0.45f),
        opacity);
  }
}
