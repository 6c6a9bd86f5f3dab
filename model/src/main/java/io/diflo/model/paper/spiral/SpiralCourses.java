package io.diflo.model.paper.spiral;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Network;
import io.diflo.model.paper.lab.Course;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.Steadying;

/** How the spiral's fields are trained. */
final class SpiralCourses {
  private static final int BATCH_SIZE = 256;
  private static final Mlp NARROW = new Mlp(128, 3, false);

  /** Table 11 names no clipping. */
  private static final double UNCLIPPED = 1e30;

  /**
   * A sample's own path bends as it finds an arm of the spiral, by about as much as the hinges can
   * bend it in a short run. In spare dimensions, as in the node, a valid path is straight.
   */
  private static final int SPARE_DIMENSIONS = 8;

  private SpiralCourses() {}

  /** Table 11. */
  static Course paper(SpiralTask task) {
    boolean regression = task == SpiralTask.REGRESSION;
    return Course.of(
        new PlainNetwork(new Mlp(512, 3, false), task.targets()),
        new Objective(0.1, 1.0, regression ? 0.1 : 0.05, 0.9, 0),
        new Pgd(0.1, 3),
        BATCH_SIZE,
        new AdamW(1e-3, UNCLIPPED),
        new Schedule(regression ? 200_000 : 400_000, 500, 3e-4),
        Steadying.NONE);
  }

  static Course quick(SpiralTask task) {
    return switch (task) {
      case REGRESSION ->
          quick(
              new FourierNetwork(NARROW, task.targets(), 0, 0),
              paper(task).regimen().objective(),
              new Schedule(8_000, 200, 2e-3));
      case GENERATION ->
          quick(
              new FourierNetwork(NARROW, task.targets(), SPARE_DIMENSIONS, 16),
              new Objective(0.1, 1.0, 0.05, 0.9, SPARE_DIMENSIONS),
              new Schedule(16_000, 200, 4e-3));
    };
  }

  private static Course quick(Network network, Objective objective, Schedule schedule) {
    return Course.of(
        network,
        objective,
        new Pgd(0.1, 1),
        BATCH_SIZE,
        new AdamW(1e-3, 1),
        schedule,
        Steadying.NONE);
  }
}
