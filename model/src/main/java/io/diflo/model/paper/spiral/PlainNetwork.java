package io.diflo.model.paper.spiral;

import io.diflo.model.flow.Field;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Parameters;
import io.diflo.model.paper.lab.UnitBox;
import org.tensorflow.op.Ops;

/** The perceptron of Appendix J.3. */
record PlainNetwork(Mlp mlp, int targets) implements UnitBox {
  @Override
  public int features() {
    return 2;
  }

  @Override
  public Field field(Ops tf, Parameters parameters) {
    return mlp.field(tf, parameters, features(), dimensions());
  }
}
