package io.diflo.paper.experiment;

import java.util.Optional;

/**
 * How much work a benchmark is given.
 *
 * @param steps in place of the preset's number of training steps
 */
public record Budget(Preset preset, Optional<Integer> steps) {
  /** A family of settings. */
  public enum Preset {
    /** Small enough for two CPU cores. */
    QUICK,
    /** The paper's. */
    PAPER
  }

  public <T> T choose(T quick, T paper) {
    return preset == Preset.QUICK ? quick : paper;
  }

  public Course course(Course quick, Course paper) {
    Course course = choose(quick, paper);
    return steps.map(course::withSteps).orElse(course);
  }
}
