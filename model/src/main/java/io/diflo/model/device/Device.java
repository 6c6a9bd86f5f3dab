package io.diflo.model.device;

import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GPUOptions;
import org.tensorflow.proto.ThreadPoolOptionProto;

/** Where the user asks the field to run. Graphs name no device, so a model runs on any. */
public enum Device {
  /** The GPU if a solve and a training step run on it, else the CPU. */
  AUTO,
  CPU,
  /** The GPU, or an error. */
  GPU;

  private static final Logger LOG = LoggerFactory.getLogger(Device.class);
  private static final AtomicBoolean FALLBACK_LOGGED = new AtomicBoolean();
  private static final int CALLERS_THREAD = -1;

  /** Those of Grappler's passes that speed a solve up. The others cost time and memory to load. */
  private static final List<String> SOLVE_OPTIMIZERS =
      List.of("pruning", "constfold", "arithmetic", "remap", "dependency");

  /**
   * Fails at once if this device lacks a library. Unlike {@link #isGpu}, it runs nothing.
   *
   * @throws BadInputException naming what is missing
   */
  public void require() {
    Optional<String> reason = this == GPU ? Cuda.whyUnusable() : Optional.empty();
    if (reason.isPresent()) {
      throw refusal(reason.get());
    }
  }

  /**
   * Whether graphs go to the GPU. Where there is one, the first call takes seconds to try it.
   *
   * @throws BadInputException if the GPU was asked for and does not work
   */
  public boolean isGpu() {
    return this != CPU && accepts(GpuCheck.whyUnusable());
  }

  boolean accepts(Optional<String> whyUnusable) {
    if (whyUnusable.isEmpty()) {
      return true;
    }
    if (this == GPU) {
      throw refusal(whyUnusable.get());
    }
    if (!FALLBACK_LOGGED.getAndSet(true) && Cuda.hasDriver()) {
      LOG.warn("Not using the GPU: {}", whyUnusable.get());
    }
    return false;
  }

  /**
   * Checks where a graph really ran against what was asked for.
   *
   * @throws BadInputException if the GPU was asked for and TensorFlow fell back to the CPU
   */
  public Placement confirm(Placement placement) {
    if (this == GPU && !placement.isGpu()) {
      throw refusal("TensorFlow sees none (check CUDA_VISIBLE_DEVICES)");
    }
    return placement;
  }

  /**
   * The session settings for training: independent ops run in parallel, which changes no result.
   */
  public ConfigProto forTraining() {
    // The default pool would have one thread for good, had a solve been the first to ask for it.
    var pool = ThreadPoolOptionProto.newBuilder().setGlobalName("training");
    return started(config().addSessionInterOpThreadPool(pool));
  }

  /**
   * The session settings for solving: on the caller's thread, as a thread switch costs too much.
   */
  public ConfigProto forSolving() {
    ConfigProto.Builder config = config().setInterOpParallelismThreads(CALLERS_THREAD);
    if (!isGpu()) {
      // It runs the ops in a fixed order, without the default executor's bookkeeping.
      config.getExperimentalBuilder().setExecutorType("SINGLE_THREADED_EXECUTOR");
    }
    // The session then keeps no copy of the graph, and so of the weights, to extend it later.
    config.getExperimentalBuilder().setOptimizeForStaticGraph(true);
    config
        .getGraphOptionsBuilder()
        .getRewriteOptionsBuilder()
        .addAllOptimizers(SOLVE_OPTIMIZERS)
        .setDisableTfgOptimizer(true);
    return started(config);
  }

  private ConfigProto.Builder config() {
    return ConfigProto.newBuilder()
        // One thread per op fixes the order of summation, whatever the number of cores.
        .setIntraOpParallelismThreads(1)
        .putDeviceCount("GPU", isGpu() ? 1 : 0)
        // The robot's perception shares the card, so take memory only as it is needed.
        .setGpuOptions(GPUOptions.newBuilder().setAllowGrowth(true))
        .setAllowSoftPlacement(true);
  }

  private static ConfigProto started(ConfigProto.Builder settings) {
    ConfigProto config = settings.build();
    NativeLog.startQuietly(config);
    return config;
  }

  private static BadInputException refusal(String reason) {
    return new BadInputException("cannot use the GPU: " + reason);
  }
}
