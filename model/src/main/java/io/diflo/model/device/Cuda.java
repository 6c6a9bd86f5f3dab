package io.diflo.model.device;

import java.util.List;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;

/** Finds out why TensorFlow cannot use a GPU. TensorFlow itself falls back to the CPU silently. */
final class Cuda {
  private static final String DRIVER = "libcuda.so.1";

  /** What TensorFlow 2.18 opens before it registers a GPU. */
  private static final List<String> LIBRARIES =
      List.of(
          "libcudart.so.12",
          "libcublas.so.12",
          "libcublasLt.so.12",
          "libcufft.so.11",
          "libcusolver.so.11",
          "libcusparse.so.12",
          "libcudnn.so.9");

  private static final String GPU_NATIVES =
      "/org/tensorflow/internal/c_api/linux-x86_64-gpu/libjnitensorflow.so";

  private Cuda() {}

  static boolean hasDriver() {
    return opens(DRIVER);
  }

  /** Describes the first missing requirement, if there is one. */
  static Optional<String> whyUnusable() {
    return whyUnusable(System.getProperty("os.arch"));
  }

  static Optional<String> whyUnusable(String javaArchitecture) {
    // First, since nothing that the user could install would help.
    if (javaArchitecture.equals("aarch64")) {
      return Optional.of("TensorFlow Java has no GPU natives for arm64, a Jetson included");
    }
    if (!hasDriver()) {
      return Optional.of(DRIVER + " is missing (it comes with the NVIDIA driver)");
    }
    List<String> missing = LIBRARIES.stream().filter(library -> !opens(library)).toList();
    if (!missing.isEmpty()) {
      return Optional.of(
          "missing " + String.join(", ", missing) + " (TensorFlow needs CUDA 12 and cuDNN 9)");
    }
    if (Cuda.class.getResource(GPU_NATIVES) == null) {
      return Optional.of("this build lacks tensorflow-core-native for the GPU (build with -Pgpu)");
    }
    return Optional.empty();
  }

  private static boolean opens(String library) {
    try {
      Loader.loadGlobal(library);
      return true;
    } catch (UnsatisfiedLinkError missing) {
      return false;
    }
  }
}
