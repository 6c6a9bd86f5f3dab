package io.diflo.model.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.diflo.model.Pendulum;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.msgs.error.BadInputException;
import java.nio.file.Path;
import java.util.BitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceTest {
  @TempDir Path folder;

  private static boolean hasGpu() {
    return Cuda.whyUnusable().isEmpty();
  }

  @Test
  void askingForAGpuWithoutOneNamesWhatIsMissingAndTrainsNothing() {
    assumeFalse(hasGpu());
    assertThatThrownBy(
            () -> Pendulum.train(Pendulum.logs(folder), folder.resolve("m"), 20, 1, Device.GPU))
        .isInstanceOf(BadInputException.class)
        .hasMessageMatching("cannot use the GPU: .*(libcu\\w+\\.so|-Pgpu|arm64).*");
    assertThat(folder.resolve("m")).doesNotExist();
  }

  @Test
  void aJetsonIsToldThatNoBuildUsesItsGpu() {
    assertThat(Cuda.whyUnusable("aarch64").orElseThrow())
        .contains("no GPU natives")
        .doesNotContain("-Pgpu");
  }

  @Test
  void aFallBackToTheCpuIsAnErrorOnlyIfTheGpuWasAskedFor() {
    Placement cpu = new Placement("CPU:0");
    assertThat(Device.AUTO.confirm(cpu)).isEqualTo(cpu);
    assertThatThrownBy(() -> Device.GPU.confirm(cpu)).isInstanceOf(BadInputException.class);
  }

  @Test
  void workOnOneCoreLeavesTheThreadItsCoresAfterwards() {
    int cores = allowedCores();
    assertThat(OneCore.run(DeviceTest::allowedCores)).isOne();
    assertThat(allowedCores()).isEqualTo(cores);
  }

  private static int allowedCores() {
    long[] mask = new long[16];
    Libc.sched_getaffinity(0, (long) mask.length * Long.BYTES, mask);
    return BitSet.valueOf(mask).cardinality();
  }

  @Test
  void gpuMemoryGrowsOnDemand() {
    assertThat(Device.AUTO.forSolving().getGpuOptions().getAllowGrowth()).isTrue();
    assertThat(Device.AUTO.forTraining().getGpuOptions().getAllowGrowth()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"CPU, CPU", "GPU, CPU", "CPU, GPU"})
  void aModelTrainedOnOneDeviceRunsWithItsScoresOnAnother(Device trainer, Device runner) {
    assumeTrue(hasGpu() || (trainer == Device.CPU && runner == Device.CPU));
    Model model = Pendulum.train(Pendulum.logs(folder), folder.resolve("m"), 40, 1, trainer);
    try (SolveSession field = model.load(runner)) {
      assertThat(field.placement().name()).isEqualTo(runner + ":0");
    }
  }
}
