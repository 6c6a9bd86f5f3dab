package io.diflo.model.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.diflo.msgs.error.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Shell commands stand in for the trials that only a faulty GPU would fail. */
class GpuCheckTest {
  private static Optional<String> failureOf(String script) {
    return GpuCheck.failureOf(List.of("sh", "-c", script), Duration.ofMinutes(1));
  }

  @Test
  void theRealTrialPassesOnTheCpu() {
    assertThat(GpuCheck.tryOn(Device.CPU)).isEmpty();
  }

  @Test
  void theRealTrialFailsOnAGpuThatIsNotThere() {
    assumeTrue(Cuda.whyUnusable().isPresent());
    assertThat(GpuCheck.tryOn(Device.GPU).orElseThrow()).contains(Cuda.whyUnusable().get());
  }

  @Test
  void aTrialThatAbortsLeavesAutoOnTheCpuAndFailsGpuWithTheRemedy() {
    Optional<String> failure =
        failureOf("echo 'cuModuleLoadData failed with CUDA_ERROR_INVALID_PTX' >&2; kill -KILL $$");

    assertThat(Device.AUTO.accepts(failure)).isFalse();
    assertThatThrownBy(() -> Device.GPU.accepts(failure))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no kernels that run on this GPU");
  }

  @Test
  void aMissingLibdeviceNamesItsFlag() {
    assertThat(
            failureOf("echo 'libdevice not found at ./libdevice.10.bc'; echo JIT failed; exit 1"))
        .hasValueSatisfying(why -> assertThat(why).contains("XLA_FLAGS=--xla_gpu_cuda_data_dir"));
  }

  @Test
  void anUnknownFailureIsQuoted() {
    assertThat(failureOf("echo starting; echo no such luck; exit 3"))
        .contains("a trial solve and training step failed: no such luck; exit code 3");
  }

  @Test
  void aTrialThatHangsIsEnded() {
    assertThat(GpuCheck.failureOf(List.of("sleep", "600"), Duration.ofSeconds(1)))
        .contains("a trial solve and training step took over 1 s");
  }
}
