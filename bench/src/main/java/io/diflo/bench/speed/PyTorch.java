package io.diflo.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diflo.bench.Result;
import io.diflo.bench.Scratch;
import io.diflo.model.flow.Mlp;
import io.diflo.model.trainer.TrainingConfig;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The peer: {@code pytorch_peer.py} in a process of its own.
 *
 * @param python an interpreter that can import torch
 * @param compile whether it tries {@code torch.compile} too
 */
public record PyTorch(String python, String version, boolean compile) {
  private static final String SCRIPT = "pytorch_peer.py";
  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  /** Solves of {@code conditions}, which must give these outputs. */
  record Solves(
      Mlp mlp,
      int solverSteps,
      double relationFloor,
      Map<String, float[]> constants,
      List<float[]> conditions,
      List<float[]> targets,
      List<Double> scores,
      List<float[]> residuals,
      List<float[]> deviations,
      int batchSize,
      Rounds rounds) {}

  /** Products of square matrices. */
  record Products(List<Integer> sizes, int timed) {}

  /** The rest of a training run, on batches drawn from a pool. */
  record Training(
      Mlp mlp,
      TrainingConfig training,
      int firstStep,
      Map<String, float[]> constants,
      List<float[]> conditions,
      List<float[]> targets,
      List<float[]> negatives) {}

  private record Figure(String method, String metric, double value) {}

  /** Empty if there is no such interpreter, or it has no PyTorch. */
  public static Optional<PyTorch> find(String python, boolean compile) {
    var ask = new ProcessBuilder(python, "-I", "-c", "import torch; print(torch.__version__)");
    try (Scratch scratch = Scratch.create()) {
      return outputOf(ask.redirectError(Redirect.DISCARD), scratch)
          .map(version -> new PyTorch(python, version.strip(), compile));
    } catch (IOException noSuchProgram) {
      return Optional.empty();
    }
  }

  /**
   * Each of PyTorch's execution modes as a method of its own, and the fastest again as {@code
   * pytorch}.
   */
  List<Result> solves(String task, Solves job) {
    List<Result> results = run(task, "solves", 1, job);
    return job.batchSize() == 1
        ? withBest(results, "p50_ms", Comparator.reverseOrder())
        : withBest(results, "windows_per_s", Comparator.naturalOrder());
  }

  List<Result> products(String task, Products job) {
    return run(task, "products", 1, job);
  }

  /** On every core, as diflo trains. */
  List<Result> training(String task, Training job) {
    int cores = Runtime.getRuntime().availableProcessors();
    return withBest(run(task, "training", cores, job), "samples_per_s", Comparator.naturalOrder());
  }

  private static List<Result> withBest(List<Result> modes, String metric, Comparator<Double> rank) {
    String best =
        modes.stream()
            .filter(result -> result.metric().equals(metric))
            .max(Comparator.comparing(Result::value, rank))
            .orElseThrow()
            .method();
    List<Result> results = new ArrayList<>();
    modes.stream()
        .filter(result -> result.method().equals(best))
        .forEach(r -> results.add(new Result(r.task(), "pytorch", r.metric(), r.value())));
    results.addAll(modes);
    return results;
  }

  private List<Result> run(String task, String work, int threads, Record job) {
    try (Scratch scratch = Scratch.create();
        InputStream source = Objects.requireNonNull(PyTorch.class.getResourceAsStream(SCRIPT))) {
      Path script = scratch.folder().resolve(SCRIPT);
      Path jobFile = scratch.folder().resolve("job.json");
      Files.copy(source, script);
      ObjectNode fields = JSON.valueToTree(job);
      fields.put("work", work).put("threads", threads).put("compile", compile);
      JSON.writeValue(jobFile.toFile(), fields);
      var peer = new ProcessBuilder(python, "-I", script.toString(), jobFile.toString());
      String lines =
          outputOf(peer.redirectError(Redirect.INHERIT), scratch)
              .orElseThrow(() -> new BadInputException("PyTorch failed at " + task));
      return JSON.readerFor(Figure.class).<Figure>readValues(lines).readAll().stream()
          .map(figure -> new Result(task, figure.method(), figure.metric(), figure.value()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Empty if the program fails. It writes to a file, since a pipe read cannot be interrupted. */
  private static Optional<String> outputOf(ProcessBuilder program, Scratch scratch)
      throws IOException {
    Path output = scratch.folder().resolve("output");
    Process process = program.redirectOutput(output.toFile()).start();
    try {
      return process.waitFor() == 0
          ? Optional.of(Files.readString(output, UTF_8))
          : Optional.empty();
    } catch (InterruptedException e) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      Thread.currentThread().interrupt();
      throw new BadInputException("the benchmark was interrupted", e);
    }
  }
}
