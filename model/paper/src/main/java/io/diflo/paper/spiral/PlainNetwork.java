package io.diflo.paper.spiral;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import io.diflo.paper.experiment.UnitRangeNetwork;
import org.tensorflow.op.Ops;

/** The perceptron of Appendix J.3. */
record PlainNetwork(Mlp mlp, int targets) implements UnitRangeNetwork {
  @Override
  public int features() {
    return 2;
  }

  @Override
  public VectorField field(Ops tf, Weights parameters) {
    return mlp.field(tf, parameters, features(), dimensions());
  }
}
