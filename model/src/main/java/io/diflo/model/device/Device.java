package io.diflo.model.device;

import io.diflo.msgs.error.BadInputException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GPUOptions;

/** Where the user asks the field to run. Graphs name no device, so a model runs on any. */
public enum Device {
  /** The GPU if TensorFlow can use one, else the CPU. */
  AUTO,
  CPU,
  /** The GPU, or an error. */
  GPU,
  /**
   * The CPU, with the solve of one window compiled by XLA. That pays only in a process that is
   * confined to one core, because XLA hands every call to a thread of its own.
   */
  XLA;

  private static final Logger LOG = LoggerFactory.getLogger(Device.class);
  private static final int CALLERS_THREAD = -1;

  /**
   * Fails before any work is done if this device is known to be unavailable.
   *
   * @throws BadInputException naming what is missing
   */
  public void require() {
    Optional<String> reason = this == GPU ? Cuda.whyUnusable() : Optional.empty();
    if (reason.isPresent()) {
      throw new BadInputException("cannot use the GPU: " + reason.get());
    }
  }

  /**
   * Checks where a graph really ran against what was asked for.
   *
   * @throws BadInputException if the GPU was asked for and TensorFlow fell back to the CPU
   */
  public Placement confirm(Placement placement) {
    if (this == GPU && !placement.isGpu()) {
      throw new BadInputException(
          "cannot use the GPU: "
              + Cuda.whyUnusable().orElse("TensorFlow sees none (check CUDA_VISIBLE_DEVICES)"));
    }
    if (this == AUTO && !placement.isGpu() && Cuda.hasDriver()) {
      Cuda.whyUnusable().ifPresent(reason -> LOG.info("Not using the GPU: {}", reason));
    }
    return placement;
  }

  /**
   * The session settings for training: independent ops run in parallel, which changes no result.
   */
  public ConfigProto forTraining() {
    return config(0);
  }

  /**
   * The session settings for solving: on the caller's thread, as a thread switch costs too much.
   */
  public ConfigProto forSolving() {
    return config(CALLERS_THREAD);
  }

  private ConfigProto config(int interOpThreads) {
    ConfigProto config =
        ConfigProto.newBuilder()
            // One thread per op fixes the order of summation, whatever the number of cores.
            .setIntraOpParallelismThreads(1)
            .setInterOpParallelismThreads(interOpThreads)
            .putDeviceCount("GPU", this == AUTO || this == GPU ? 1 : 0)
            // The robot's perception shares the card, so take memory only as it is needed.
            .setGpuOptions(GPUOptions.newBuilder().setAllowGrowth(true))
            .setAllowSoftPlacement(true)
            .build();
    NativeLog.startQuietly(config);
    return config;
  }
}
