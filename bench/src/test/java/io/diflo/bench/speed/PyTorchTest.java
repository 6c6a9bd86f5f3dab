package io.diflo.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.diflo.bench.Result;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.horizon.Recipe;
import io.diflo.sim.Robot;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** DIFLO_PYTORCH_PYTHON names a Python that has PyTorch. */
class PyTorchTest {
  private static final String PYTHON = "DIFLO_PYTORCH_PYTHON";

  @TempDir Path folder;

  private static PyTorch peer() {
    return new PyTorch(System.getenv(PYTHON), "", false);
  }

  @Test
  void isMissingWhereThereIsNoSuchProgramOrItFails() {
    assertThat(PyTorch.find(folder.resolve("python").toString(), false)).isEmpty();
    assertThat(PyTorch.find("false", false)).isEmpty();
  }

  @Test
  @EnabledIfEnvironmentVariable(named = PYTHON, matches = ".+")
  void isTimedOnlyIfItSolvesAsDifloDoes() {
    Model model = SimulatedModel.train(Robot.ARM, 20, Device.CPU, folder.resolve("m")).model();
    var windows = model.thresholds().probes().stream().map(Thresholds.Probe::condition).toList();
    PyTorch.Solves job = SolveSpeed.job(model, windows, 1, new Rounds(1, 3));
    assertThat(value(peer().solves("solve", job), "pytorch", "p50_ms")).isPositive();

    job.constants().get("layer2_bias")[0] += 1;
    assertThatThrownBy(() -> peer().solves("solve", job)).hasMessage("PyTorch failed at solve");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = PYTHON, matches = ".+")
  void trainsToTheLossThatDifloReaches() {
    List<Result> results =
        new TrainingSpeed("training", Recipe.of(120), 6, 10)
            .measure(Device.CPU, Optional.of(peer()));
    assertThat(value(results, "pytorch", "flow_loss"))
        .isCloseTo(value(results, "diflo", "flow_loss"), withinPercentage(10));
  }

  private static double value(List<Result> results, String method, String metric) {
    return results.stream()
        .filter(result -> result.method().equals(method) && result.metric().equals(metric))
        .findFirst()
        .orElseThrow()
        .value();
  }
}
