package io.diflo.console;

import io.diflo.model.device.Device;
import picocli.CommandLine.Option;

/** {@code --device}, for every command that runs the field. */
public final class DeviceOption {
  @Option(
      names = "--device",
      paramLabel = "auto|cpu|gpu",
      defaultValue = "auto",
      description = "Where the field runs. Default: a usable GPU, or else the CPU.")
  private Device device;

  public Device get() {
    return device;
  }
}
