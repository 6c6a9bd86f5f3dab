package io.diflo.paper.spiral;

import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.TrainedFlow;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.SvgGrid;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Figures 2, 7 and 8 for one field: what it accepts, what it predicts, and how its paths run. */
record SpiralPlots(Problem problem, Path folder) implements Problem.Plotter {
  private static final int GRID = 200;
  private static final int POINTS = 1_000;
  private static final int PATHS = 12;
  private static final String VALID = "#0072b2";
  private static final String INVALID = "#d55e00";

  @Override
  public void draw(String method, Problem.Outputs outputs) {
    SvgGrid panels = new SvgGrid("Spiral " + problem.task() + ", " + method, 4, 300);
    panels.add("Conditions: accepted blue, rejected red", landscape(outputs));
    StringBuilder dots = new StringBuilder();
    for (float[] prediction :
        problem.testSet().validAmong(outputs.predictions()).subList(0, POINTS)) {
      dots.append(SvgGrid.line(List.of(prediction, prediction), VALID, 0.012));
    }
    panels.add("Predictions for valid conditions", 1.1, dots.toString());

    List<float[]> conditions = problem.testSet().conditions();
    var valid = paths(outputs.flow(), problem.testSet().validAmong(conditions));
    var invalid = paths(outputs.flow(), problem.testSet().invalidAmong(conditions));
    panels.add(
        "Flow paths: valid blue, invalid red",
        3,
        lines(invalid, INVALID, 0.025) + lines(valid, VALID, 0.025));
    var deviationsOfValid = valid.stream().map(SpiralPlots::deviation).toList();
    var deviationsOfInvalid = invalid.stream().map(SpiralPlots::deviation).toList();
    panels.add(
        "Their distance from straight (0 to 0.5) over t",
        1,
        lines(deviationsOfInvalid, INVALID, 0.008) + lines(deviationsOfValid, VALID, 0.008));
    panels.save(folder.resolve(problem.task() + "-" + method + ".svg"));
  }

  /** White at the threshold, and saturated at a quarter of it and at four times it. */
  private Image landscape(Problem.Outputs outputs) {
    List<float[]> grid = new ArrayList<>();
    for (int row = 0; row < GRID; row++) {
      for (int column = 0; column < GRID; column++) {
        grid.add(new float[] {(2 * column + 1f) / GRID - 1, 1 - (2 * row + 1f) / GRID});
      }
    }
    double[] scores =
        Problem.column(outputs.flow().read(problem.sampler().scoreAndSpeed(), grid, 0), 0);
    double threshold = problem.testSet().threshold(outputs.scores());
    float[] colours = new float[3 * scores.length];
    for (int i = 0; i < scores.length; i++) {
      float strength = (float) Math.min(1, Math.abs(Math.log(scores[i] / threshold) / Math.log(4)));
      boolean accepted = scores[i] <= threshold;
      colours[i] = 1 - strength * (accepted ? 2 : 0.3f);
      colours[scores.length + i] = 1 - strength * 1.2f;
      colours[2 * scores.length + i] = 1 - strength * (accepted ? 0.6f : 2);
    }
    return Image.square(3, colours);
  }

  private List<List<float[]>> paths(TrainedFlow flow, List<float[]> conditions) {
    int width = flow.network().dimensions();
    return flow.read(problem.sampler().states(), conditions.subList(0, PATHS), 0).stream()
        .map(
            row ->
                IntStream.range(0, row.length / width)
                    .mapToObj(i -> Arrays.copyOfRange(row, i * width, (i + 1) * width))
                    .toList())
        .toList();
  }

  /** The terms of S_DOT, as points of a chart over [−1, 1]². */
  private static List<float[]> deviation(List<float[]> path) {
    float[] start = path.get(0);
    float[] end = path.get(path.size() - 1);
    List<float[]> chart = new ArrayList<>();
    for (float[] state : path) {
      float t = chart.size() / (path.size() - 1f);
      float distance = 0;
      for (int d = 0; d < state.length; d++) {
        distance += Math.abs(state[d] - start[d] - t * (end[d] - start[d])) / state.length;
      }
      chart.add(new float[] {2 * t - 1, 4 * distance - 1});
    }
    return chart;
  }

  private static String lines(List<List<float[]>> paths, String colour, double width) {
    return paths.stream()
        .map(path -> SvgGrid.line(path, colour, width))
        .collect(Collectors.joining());
  }
}
