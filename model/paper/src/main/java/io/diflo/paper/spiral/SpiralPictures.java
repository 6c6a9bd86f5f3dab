package io.diflo.paper.spiral;

import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.TrainedFlow;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.Sheet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Figures 2, 7 and 8 for one field: what it accepts, what it predicts, and how its paths run. */
record SpiralPictures(Problem problem, Path folder) implements Problem.Illustrator {
  private static final int GRID = 200;
  private static final int POINTS = 1_000;
  private static final int PATHS = 12;
  private static final String VALID = "#0072b2";
  private static final String INVALID = "#d55e00";

  @Override
  public void draw(String method, Problem.Answers answers) {
    Sheet sheet = new Sheet("Spiral " + problem.task() + ", " + method, 4, 300);
    sheet.add("Conditions: accepted blue, rejected red", landscape(answers));
    StringBuilder dots = new StringBuilder();
    for (float[] prediction : problem.exam().validAmong(answers.predictions()).subList(0, POINTS)) {
      dots.append(Sheet.line(List.of(prediction, prediction), VALID, 0.012));
    }
    sheet.add("Predictions for valid conditions", 1.1, dots.toString());

    List<float[]> conditions = problem.exam().conditions();
    var valid = paths(answers.flow(), problem.exam().validAmong(conditions));
    var invalid = paths(answers.flow(), problem.exam().invalidAmong(conditions));
    sheet.add(
        "Flow paths: valid blue, invalid red",
        3,
        lines(invalid, INVALID, 0.025) + lines(valid, VALID, 0.025));
    var bendsOfValid = valid.stream().map(SpiralPictures::bend).toList();
    var bendsOfInvalid = invalid.stream().map(SpiralPictures::bend).toList();
    sheet.add(
        "Their distance from straight (0 to 0.5) over t",
        1,
        lines(bendsOfInvalid, INVALID, 0.008) + lines(bendsOfValid, VALID, 0.008));
    sheet.save(folder.resolve(problem.task() + "-" + method + ".svg"));
  }

  /** White at the threshold, and saturated at a quarter of it and at four times it. */
  private Image landscape(Problem.Answers answers) {
    List<float[]> grid = new ArrayList<>();
    for (int row = 0; row < GRID; row++) {
      for (int column = 0; column < GRID; column++) {
        grid.add(new float[] {(2 * column + 1f) / GRID - 1, 1 - (2 * row + 1f) / GRID});
      }
    }
    double[] scores =
        Problem.column(answers.flow().read(problem.sampler().scoreAndSpeed(), grid, 0), 0);
    double threshold = problem.exam().threshold(answers.scores());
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
  private static List<float[]> bend(List<float[]> path) {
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
        .map(path -> Sheet.line(path, colour, width))
        .collect(Collectors.joining());
  }
}
