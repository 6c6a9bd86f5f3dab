package io.diflo.model.paper.weather;

import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.Solver;
import io.diflo.model.paper.image.UNet;
import io.diflo.model.paper.lab.Course;
import io.diflo.model.paper.lab.Sampler;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.Steadying;
import java.util.List;
import java.util.Optional;

/** How the forecasters are trained and solved. */
final class WeatherCourses {
  // Table 12.
  static final UNet PAPER_NETWORK =
      new UNet(
          64,
          1,
          new UNet.Body(List.of(64, 64, 128), 2, 128),
          new UNet.Guidance(false, 1, 2),
          false,
          Optional.empty());
  static final Course PAPER =
      Course.of(
          PAPER_NETWORK,
          new Objective(0.7, 100, 0.9, 0.9, 0),
          new Pgd(0.1, 5),
          64,
          new AdamW(1e-2, 1),
          new Schedule(50_000, 500, 3e-4),
          new Steadying(0.95, 0.9999, 1));
  static final Sampler PAPER_SAMPLER = new Sampler(new Solver(Solver.Method.EULER, 50), true);

  static final UNet QUICK_NETWORK =
      new UNet(
          16,
          1,
          new UNet.Body(List.of(16, 16, 32), 1, 32),
          new UNet.Guidance(true, 1, 1),
          true,
          Optional.of(new GaussianBase(0.4)));
  static final Course QUICK =
      Course.of(
          QUICK_NETWORK,
          new Objective(0.01, 16, 0.1, 0.9, QUICK_NETWORK.features()),
          new Pgd(0.2, 1),
          16,
          new AdamW(1e-2, 1),
          new Schedule(800, 50, 3e-3),
          new Steadying(0.95, 0.99, 1));
  static final Sampler QUICK_SAMPLER = new Sampler(new Solver(Solver.Method.EULER, 10), false);

  private WeatherCourses() {}
}
