package io.diflo.paper.digits;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.LabelledImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;

/** SVHN's cropped digits: a MATLAB file with X, [32, 32, 3, n], and y, where 10 stands for 0. */
final class SvhnFile {
  private static final int SIDE = 32;
  private static final int VALUES = SIDE * SIDE * 3;

  private SvhnFile() {}

  static List<LabelledImage> read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no file " + file);
    }
    try (MatFile mat = Mat5.readFromFile(file.toFile())) {
      Matrix pixels = mat.getMatrix("X");
      Matrix labels = mat.getMatrix("y");
      if (!Arrays.equals(
          pixels.getDimensions(), new int[] {SIDE, SIDE, 3, labels.getNumElements()})) {
        throw new BadInputException(
            file + " does not have one 32 × 32 colour image for each label");
      }
      return IntStream.range(0, labels.getNumElements())
          .mapToObj(i -> labelled(labels.getInt(i) % 10, pixels, i * VALUES))
          .toList();
    } catch (BadInputException e) {
      throw e;
    } catch (IOException
        | RuntimeException e) { // The library throws many types for a damaged file.
      throw new BadInputException(file + " is not a whole MATLAB file with SVHN's X and y", e);
    }
  }

  /** MATLAB stores columns first. */
  private static LabelledImage labelled(int digit, Matrix pixels, int first) {
    byte[] levels = new byte[VALUES];
    for (int i = 0; i < VALUES; i++) {
      int row = i % SIDE;
      int column = i / SIDE % SIDE;
      int channel = i / (SIDE * SIDE);
      levels[(channel * SIDE + row) * SIDE + column] = pixels.getByte(first + i);
    }
    return new LabelledImage(digit, () -> Image.ofLevels(SIDE, SIDE, 3, levels));
  }
}
