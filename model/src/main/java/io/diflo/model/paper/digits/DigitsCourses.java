package io.diflo.model.paper.digits;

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

/** How the style transfer's fields are trained and solved. */
final class DigitsCourses {
  // Table 13. It names no clipping, so that is the weather's.
  static final UNet PAPER_NETWORK =
      new UNet(
          32,
          3,
          new UNet.Body(List.of(64, 64, 128), 2, 128),
          new UNet.Guidance(true, 2, 1),
          false,
          Optional.empty());
  static final Course PAPER =
      Course.of(
          PAPER_NETWORK,
          new Objective(0.1, 10, 0.7, 1.3, 0),
          new Pgd(0.2, 5),
          128,
          new AdamW(1e-3, 1),
          new Schedule(500_000, 500, 1e-4),
          new Steadying(0.95, 0.9999, 4));
  static final Sampler PAPER_SAMPLER = new Sampler(new Solver(Solver.Method.EULER, 50), true);

  static final UNet QUICK_NETWORK =
      new UNet(
          16,
          3,
          new UNet.Body(List.of(16, 16, 32), 1, 32),
          new UNet.Guidance(true, 1, 1),
          true,
          Optional.of(new GaussianBase(0.4)));
  static final Course QUICK =
      Course.of(
          QUICK_NETWORK,
          new Objective(0.02, 16, 0.1, 0.9, QUICK_NETWORK.features()),
          new Pgd(0.2, 5),
          16,
          new AdamW(1e-2, 1),
          new Schedule(2_500, 50, 3e-3),
          new Steadying(0.95, 0.99, 1));
  static final Sampler QUICK_SAMPLER = new Sampler(new Solver(Solver.Method.EULER, 10), true);

  private DigitsCourses() {}
}
