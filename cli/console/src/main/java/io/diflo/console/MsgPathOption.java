package io.diflo.console;

import io.diflo.msgs.schema.InstalledTypes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where to find the definitions of a robot's own message types. */
public final class MsgPathOption {
  @Option(
      names = "--msg-path",
      paramLabel = "DIR",
      description = "A folder of PACKAGE/msg/TYPE.msg, for types beyond AMENT_PREFIX_PATH.")
  private List<Path> folders = new ArrayList<>();

  public InstalledTypes types() {
    return InstalledTypes.of(folders, System.getenv());
  }
}
