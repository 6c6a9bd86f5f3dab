package io.diflo.paper;

import io.diflo.model.device.Device;
import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import io.diflo.paper.experiment.TrainedFlow;
import io.diflo.paper.experiment.UnitRangeNetwork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.tensorflow.op.Ops;

/** Small inputs for the paper's benchmarks. */
public final class Fixtures {
  /** Holds files in the formats of ERA5 and SVHN, and the script that wrote them. */
  public static final Path FILES = Path.of("src/test/resources/paper");

  private Fixtures() {}

  /** The exact flow from N(0, I) to N(0, σ²I), whatever the condition. */
  public record Gaussian(int features, int targets, double sigma) implements UnitRangeNetwork {
    @Override
    public VectorField field(Ops tf, Weights parameters) {
      // A placement is read off a matrix product, so there has to be one.
      var nothing = tf.constant(new float[features][targets]);
      return new GaussianBase(sigma).plus(tf, c -> (x, t) -> tf.linalg.matMul(c, nothing));
    }

    public TrainedFlow flow() {
      return new TrainedFlow(this, Map.of(), Device.CPU);
    }
  }

  /**
   * Writes {@code count} images of 2 rows and 3 columns. Image i has the label i mod 10 and the
   * levels i to i + 5.
   */
  public static Path idx(Path folder, String part, int count) throws IOException {
    ByteBuffer labels = ByteBuffer.allocate(8 + count).putInt(0x801).putInt(count);
    ByteBuffer images =
        ByteBuffer.allocate(16 + 6 * count).putInt(0x803).putInt(count).putInt(2).putInt(3);
    for (int i = 0; i < count; i++) {
      labels.put((byte) (i % 10));
      for (int pixel = 0; pixel < 6; pixel++) {
        images.put((byte) (i + pixel));
      }
    }
    Files.write(folder.resolve(part + "-labels.idx1-ubyte"), labels.array());
    try (var out =
        new GZIPOutputStream(
            Files.newOutputStream(folder.resolve(part + "-images-idx3-ubyte.gz")))) {
      out.write(images.array());
    }
    return folder;
  }
}
