package io.diflo.model.flow;

import java.util.ArrayList;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** Integrates the flow ODE (Eq. 2) from t = 0 to 1 in equal steps, unrolled into one graph. */
public record Solver(Method method, int steps) {
  /** An explicit Runge–Kutta method, of order 1, 2 and 4 respectively. */
  public enum Method {
    EULER,
    HEUN,
    RK4
  }

  public Solver {
    if (steps < 2) {
      throw new IllegalArgumentException("a path of one step is straight, so S_DOT needs two");
    }
  }

  /** The path that {@code v} takes from {@code x0}, [batch, dimensions]. */
  public FlowPath solve(Ops tf, Velocity v, Operand<TFloat32> x0) {
    List<Operand<TFloat32>> states = new ArrayList<>(List.of(x0));
    for (int i = 0; i < steps; i++) {
      var step = new Step(tf, v, states.get(i), (double) i / steps, 1.0 / steps);
      states.add(
          switch (method) {
            case EULER -> step.euler();
            case HEUN -> step.heun();
            case RK4 -> step.rk4();
          });
    }
    return new FlowPath(states);
  }

  /** One step of length h from the state x at time t. */
  private record Step(Ops tf, Velocity v, Operand<TFloat32> x, double t, double h) {
    Operand<TFloat32> euler() {
      return advance(slope(x, 0), 1);
    }

    Operand<TFloat32> heun() {
      var k1 = slope(x, 0);
      var k2 = slope(advance(k1, 1), 1);
      return advance(tf.math.add(k1, k2), 0.5);
    }

    Operand<TFloat32> rk4() {
      var k1 = slope(x, 0);
      var k2 = slope(advance(k1, 0.5), 0.5);
      var k3 = slope(advance(k2, 0.5), 0.5);
      var k4 = slope(advance(k3, 1), 1);
      return advance(tf.math.addN(List.of(k1, k2, k2, k3, k3, k4)), 1.0 / 6);
    }

    private Operand<TFloat32> slope(Operand<TFloat32> at, double stepFraction) {
      return v.at(at, tf.constant(new float[][] {{(float) (t + stepFraction * h)}}));
    }

    private Operand<TFloat32> advance(Operand<TFloat32> slope, double stepFraction) {
      return tf.math.add(x, tf.math.mul(slope, tf.constant((float) (stepFraction * h))));
    }
  }
}
