package io.diflo.paper.image;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.DoubleBinaryOperator;
import javax.imageio.ImageIO;

/** An image in planar, row-major order. Black is −1 and white is 1. */
@SuppressWarnings("ArrayRecordComponent")
public record Image(int width, int height, int channels, float[] values) {
  /** A square image, whose size follows from its values. */
  public static Image square(int channels, float[] values) {
    int side = (int) Math.round(Math.sqrt((double) values.length / channels));
    return new Image(side, side, channels, values);
  }

  /** From unsigned 8-bit levels. */
  public static Image ofLevels(int width, int height, int channels, byte[] levels) {
    float[] values = new float[levels.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Byte.toUnsignedInt(levels[i]) / 127.5f - 1;
    }
    return new Image(width, height, channels, values);
  }

  /** An image of one channel that has {@code value} at each (x, y). */
  public static Image grey(int side, DoubleBinaryOperator value) {
    float[] values = new float[side * side];
    for (int i = 0; i < values.length; i++) {
      int row = i / side;
      values[i] = (float) value.applyAsDouble(i % side, row);
    }
    return new Image(side, side, 1, values);
  }

  /** In colour. What is transparent counts as black. */
  public static Image of(BufferedImage picture) {
    int width = picture.getWidth();
    // Drawing keeps a grey picture's levels, which getRGB would put through a gamma curve.
    var canvas = new BufferedImage(width, picture.getHeight(), BufferedImage.TYPE_INT_RGB);
    canvas.getGraphics().drawImage(picture, 0, 0, null);
    int[] rgb = canvas.getRGB(0, 0, width, picture.getHeight(), null, 0, width);
    byte[] levels = new byte[3 * rgb.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) (rgb[i % rgb.length] >> (16 - 8 * (i / rgb.length)));
    }
    return ofLevels(width, picture.getHeight(), 3, levels);
  }

  /** The mean of the channels. */
  public Image toGrey() {
    float[] grey = new float[width * height];
    for (int i = 0; i < values.length; i++) {
      grey[i % grey.length] += values[i] / channels;
    }
    return new Image(width, height, 1, grey);
  }

  /** With black and white exchanged. */
  public Image inverted() {
    float[] inverted = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      inverted[i] = -values[i];
    }
    return new Image(width, height, channels, inverted);
  }

  /** Each new pixel averages the area that it covers, so that fine detail does not alias. */
  public Image resized(int side) {
    if (side == width && side == height) {
      return this;
    }
    int across = (width + side - 1) / side;
    int down = (height + side - 1) / side;
    float[] resized = new float[side * side * channels];
    for (int row = 0; row < side * down; row++) {
      double y = (row + 0.5) * height / (side * down) - 0.5;
      for (int column = 0; column < side * across; column++) {
        double x = (column + 0.5) * width / (side * across) - 0.5;
        int pixel = (row / down) * side + column / across;
        for (int c = 0; c < channels; c++) {
          resized[c * side * side + pixel] += (float) (sample(x, y, c) / (across * down));
        }
      }
    }
    return new Image(side, side, channels, resized);
  }

  /** Interpolates bilinearly between pixel centres, and clamps coordinates to the border. */
  public double sample(double x, double y, int channel) {
    int left = (int) Math.floor(x);
    int top = (int) Math.floor(y);
    double right = x - left;
    double upper = (1 - right) * at(left, top, channel) + right * at(left + 1, top, channel);
    double lower =
        (1 - right) * at(left, top + 1, channel) + right * at(left + 1, top + 1, channel);
    return upper + (y - top) * (lower - upper);
  }

  /** As an 8-bit RGB PNG file, clipped to black and white. */
  public byte[] png() {
    var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int rgb = 0;
        for (int c = 0; c < 3; c++) {
          int level = Math.round((at(x, y, c % channels) + 1) * 127.5f);
          rgb = (rgb << 8) | Math.max(0, Math.min(0xff, level));
        }
        picture.setRGB(x, y, rgb);
      }
    }
    var bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(picture, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private float at(int x, int y, int channel) {
    int pixel = Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x));
    return values[channel * width * height + pixel];
  }
}
