package io.diflo.model.algebra;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * All that a linear fit needs of pairs of inputs and outputs.
 *
 * @param outputMean one row
 * @param outputVariance one row
 * @param crossCovariance [inputs, outputs]
 */
public record JointMoments(
    Moments inputs,
    SimpleMatrix outputMean,
    SimpleMatrix outputVariance,
    SimpleMatrix crossCovariance) {
  public static JointMoments of(List<float[]> inputs, List<float[]> outputs) {
    var sums = new Sums(inputs.get(0), outputs.get(0));
    sums.add(inputs, outputs);
    return sums.moments();
  }

  /** Takes pairs as they come, so that no more than a block of them is ever held. */
  public static final class Sums {
    /** Enough for a product to take longer than its copies, whatever the rows' width. */
    private static final int VALUES_PER_BLOCK = 1 << 19;

    private final double[] inputOrigin;
    private final double[] outputOrigin;
    private final SimpleMatrix inputs;
    private final SimpleMatrix outputs;
    private final SimpleMatrix outputSquares;
    private final SimpleMatrix inputProducts;
    private final SimpleMatrix crossProducts;
    private long count;

    /** The sums are taken about any one pair, so that no digits go to the mean. */
    public Sums(float[] someInput, float[] itsOutput) {
      inputOrigin = doubles(someInput);
      outputOrigin = doubles(itsOutput);
      inputs = new SimpleMatrix(1, someInput.length);
      outputs = new SimpleMatrix(1, itsOutput.length);
      outputSquares = new SimpleMatrix(1, itsOutput.length);
      inputProducts = new SimpleMatrix(someInput.length, someInput.length);
      crossProducts = new SimpleMatrix(someInput.length, itsOutput.length);
    }

    public void add(List<float[]> moreInputs, List<float[]> theirOutputs) {
      int blockRows = 1 + VALUES_PER_BLOCK / (inputOrigin.length + outputOrigin.length);
      for (int from = 0; from < moreInputs.size(); from += blockRows) {
        int to = Math.min(moreInputs.size(), from + blockRows);
        SimpleMatrix x = Matrices.centered(moreInputs.subList(from, to), inputOrigin);
        addTo(inputs, Matrices.columnSums(x));
        addTo(inputProducts, Matrices.transposedProduct(x, x));
        if (outputOrigin.length > 0) {
          SimpleMatrix y = Matrices.centered(theirOutputs.subList(from, to), outputOrigin);
          addTo(outputs, Matrices.columnSums(y));
          addTo(outputSquares, Matrices.columnSums(y.elementMult(y)));
          addTo(crossProducts, Matrices.transposedProduct(x, y));
        }
      }
      count += moreInputs.size();
    }

    public JointMoments moments() {
      SimpleMatrix x = inputs.divide((double) count);
      SimpleMatrix y = outputs.divide((double) count);
      return new JointMoments(
          new Moments(x.plus(Matrices.row(inputOrigin)), covariance(inputProducts, x, x)),
          y.plus(Matrices.row(outputOrigin)),
          outputSquares.divide((double) count).minus(y.elementMult(y)),
          covariance(crossProducts, x, y));
    }

    private SimpleMatrix covariance(SimpleMatrix products, SimpleMatrix left, SimpleMatrix right) {
      SimpleMatrix covariance = products.divide((double) count);
      CommonOps_DDRM.multAddTransA(-1, left.getDDRM(), right.getDDRM(), covariance.getDDRM());
      return covariance;
    }

    private static void addTo(SimpleMatrix sum, SimpleMatrix term) {
      CommonOps_DDRM.addEquals(sum.getDDRM(), term.getDDRM());
    }

    private static double[] doubles(float[] row) {
      return IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray();
    }
  }
}
