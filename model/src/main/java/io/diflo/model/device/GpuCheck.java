package io.diflo.model.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Finds out whether the GPU works, by a solve and a training step in a process of their own. A GPU
 * can register and still run no kernel, and TensorFlow then ends the process that tried.
 */
final class GpuCheck {
  /** By name, since the trial uses the trainer and the solver, which use this package. */
  private static final String TRIAL = "io.diflo.model.pipeline.DeviceTrial";

  /** Set in the trial's own process, which must not start another. */
  private static final String IN_TRIAL = "diflo.device.trial";

  /** The driver compiles TensorFlow's kernels for a newer GPU once, which takes minutes. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final int MAX_QUOTED_CHARACTERS = 300;

  /** What a failed trial prints, and what to do about it. The first that matches counts. */
  private record Remedy(Pattern symptom, String advice) {
    Remedy(String symptom, String advice) {
      this(Pattern.compile(symptom), advice);
    }
  }

  private static final List<Remedy> REMEDIES =
      List.of(
          new Remedy(
              "CUDA_ERROR_(INVALID_PTX|NO_BINARY_FOR_GPU|UNSUPPORTED_PTX_VERSION|INVALID_HANDLE)"
                  + "|no kernel image",
              "TensorFlow 2.18 has no kernels that run on this GPU with this driver; use the CPU"),
          new Remedy(
              "libdevice",
              "it needs CUDA's libdevice; set XLA_FLAGS=--xla_gpu_cuda_data_dir=DIR to the folder"
                  + " that holds nvvm/"),
          new Remedy("ptxas", "it needs CUDA 12's ptxas on the PATH"),
          new Remedy("OUT_OF_MEMORY|OOM when", "free some of its memory"));

  private GpuCheck() {}

  /** Tried once, when first asked for. */
  private static final class Result {
    static final Optional<String> WHY_UNUSABLE =
        Cuda.whyUnusable()
            .or(() -> Boolean.getBoolean(IN_TRIAL) ? Optional.empty() : tryOn(Device.GPU));
  }

  static Optional<String> whyUnusable() {
    return Result.WHY_UNUSABLE;
  }

  static Optional<String> tryOn(Device device) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    List<String> command = new ArrayList<>(List.of(java, "-Xmx256m", "-cp", classPath));
    // Properties say where the natives may be unpacked, for one.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-D"))
        .forEach(command::add);
    // A crash is an answer here, so its report goes to the output and leaves no file behind.
    command.addAll(List.of("-XX:+ErrorFileToStderr", "-XX:-CreateCoredumpOnCrash"));
    command.addAll(List.of("-D" + IN_TRIAL + "=true", TRIAL, device.name()));
    return failureOf(command, PATIENCE);
  }

  /** Why the trial that {@code command} runs has failed, if it has. */
  static Optional<String> failureOf(List<String> command, Duration patience) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // TensorFlow gives the cause in a warning, before an error that names none.
    builder.environment().put("TF_CPP_MIN_LOG_LEVEL", "1");
    try {
      long startNanos = System.nanoTime();
      Process trial = builder.start();
      CompletableFuture<Void> deadline =
          CompletableFuture.runAsync(
              trial.toHandle()::destroyForcibly,
              CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS));
      String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
      int status = trial.onExit().join().exitValue();
      deadline.cancel(false);
      if (status == 0) {
        return Optional.empty();
      }
      boolean isLate = System.nanoTime() - startNanos >= patience.toNanos();
      return Optional.of(
          "a trial solve and training step "
              + (isLate
                  ? "took over " + patience.toSeconds() + " s"
                  : "failed: " + why(output, status)));
    } catch (IOException e) {
      return Optional.of("its trial did not start: " + e.getMessage());
    }
  }

  private static String why(String output, int status) {
    return REMEDIES.stream()
        .filter(remedy -> remedy.symptom.matcher(output).find())
        .map(Remedy::advice)
        .findFirst()
        .orElseGet(() -> lastWords(output) + "exit code " + status);
  }

  private static String lastWords(String output) {
    return output
        .lines()
        .filter(line -> !line.isBlank())
        .reduce((earlier, later) -> later)
        .map(line -> line.substring(0, Math.min(line.length(), MAX_QUOTED_CHARACTERS)) + "; ")
        .orElse("");
  }
}
