package io.diflo.model.flow;

import static io.diflo.model.Graphs.evaluate;
import static io.diflo.model.Graphs.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SolverTest {
  /** x' = (1 + t)·x from 1 ends at e^1.5. The field needs both its arguments to be right. */
  private static double error(Solver.Method method, int steps) {
    float[] end =
        evaluate(
            tf -> {
              Velocity v = (x, t) -> tf.math.mul(x, tf.math.add(t, tf.constant(1f)));
              return new Solver(method, steps).solve(tf, v, row(tf, 1)).end();
            });
    return Math.abs(end[0] - Math.exp(1.5));
  }

  @ParameterizedTest
  @CsvSource({"EULER, 32, 1", "HEUN, 16, 2", "RK4, 6, 4"})
  void halvingTheStepDividesTheErrorByTwoToTheOrder(Solver.Method method, int steps, double order) {
    double measured = Math.log(error(method, steps) / error(method, 2 * steps)) / Math.log(2);
    assertThat(measured).isCloseTo(order, within(0.25));
  }

  @ParameterizedTest
  @EnumSource(Solver.Method.class)
  void scoresAStraightPathZero(Solver.Method method) {
    float[] score =
        evaluate(
            tf ->
                new Solver(method, 10).solve(tf, (x, t) -> row(tf, 3, -2), row(tf, 1, 5)).sDot(tf));
    assertThat(score[0]).isCloseTo(0, within(1e-5f));
  }

  @Test
  void scoresAHalfCircleByItsDistanceFromTheDiameter() {
    float[] score =
        evaluate(
            tf -> {
              var turn = tf.constant(new float[][] {{0, (float) Math.PI}, {(float) -Math.PI, 0}});
              Velocity v = (x, t) -> tf.linalg.matMul(x, turn);
              return new Solver(Solver.Method.RK4, 20).solve(tf, v, row(tf, 1, 0)).sDot(tf);
            });
    double expected =
        IntStream.rangeClosed(1, 20)
            .mapToDouble(i -> i / 20.0)
            .map(t -> (Math.abs(Math.cos(Math.PI * t) - (1 - 2 * t)) + Math.sin(Math.PI * t)) / 2)
            .sum();
    assertThat((double) score[0]).isCloseTo(expected, within(1e-3));
  }

  @Test
  void theGaussianBaseCarriesUnitNoiseToItsDeviation() {
    float[] end =
        evaluate(
            tf -> {
              VectorField field = new GaussianBase(0.25).plus(tf, c -> (x, t) -> tf.zerosLike(x));
              var solver = new Solver(Solver.Method.RK4, 40);
              return solver.solve(tf, field.given(row(tf, 0)), row(tf, 1, -2)).end();
            });
    assertThat(end).containsExactly(new float[] {0.25f, -0.5f}, within(1e-4f));
  }
}
