package io.diflo.node.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.output.Output;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A robot's name in its fleet. It may be any text, and is always one level of a topic. */
public record RobotId(String name) {
  private static final int MAX_LENGTH = 200;

  public RobotId {
    if (name.isBlank() || name.length() > MAX_LENGTH) {
      throw new BadInputException("a robot's id must have 1 to " + MAX_LENGTH + " characters");
    }
  }

  /**
   * The default, such as {@code rover.left_arm-3fa2c1}. Robots cloned from one disk share a host
   * name, and simulated ones a whole host, so a hash of what else tells them apart follows it.
   */
  public static RobotId onThisMachine(String nodeName, int domainId) {
    String host = contentOf(Path.of("/proc/sys/kernel/hostname"));
    String node = nodeName.replaceFirst(Output.DEFAULT_NODE + "$", "").replace('/', '.');
    var traits = List.of(contentOf(Path.of("/etc/machine-id")), macs(), nodeName, domainId);
    return new RobotId("%s%s-%06x".formatted(host, node, traits.hashCode() & 0xff_ffff));
  }

  /** The addresses that are burnt into network hardware, and so outlast a restart. */
  private static List<String> macs() {
    File[] interfaces = new File("/sys/class/net").listFiles();
    return Stream.of(Objects.requireNonNullElse(interfaces, new File[0]))
        .map(File::toPath)
        .filter(net -> contentOf(net.resolve("addr_assign_type")).equals("0"))
        .map(net -> contentOf(net.resolve("address")))
        .sorted()
        .toList();
  }

  private static String contentOf(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException notOnThisSystem) {
      return "";
    }
  }

  /** Percent-encoded, so that {@code /}, {@code +} and {@code #} lose their meaning to MQTT. */
  String level() {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }
}
