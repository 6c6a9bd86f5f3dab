package io.diflo.cli;

import io.diflo.model.device.Device;
import picocli.CommandLine.Option;

/** {@code --device}, for every command that runs the field. */
final class DeviceOption {
  @Option(
      names = "--device",
      paramLabel = "auto|cpu|gpu|xla",
      defaultValue = "auto",
      description = "Where the field runs. Default: a usable GPU, or else the CPU.")
  private Device device;

  Device get() {
    return device;
  }
}
