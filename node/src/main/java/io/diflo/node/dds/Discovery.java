package io.diflo.node.dds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns ROS 2's discovery variables into Cyclone's settings, by the rules of rmw_cyclonedds. */
final class Discovery {
  private static final String THIS_HOST = "127.0.0.1";
  private static final String ON_LOOPBACK =
      "<Interfaces><NetworkInterface address=\"" + THIS_HOST + "\"/></Interfaces>";
  private static final String NO_MULTICAST = "<AllowMulticast>false</AllowMulticast>";

  /** Listens on a port that peers can guess, out of all the 120 that a domain has on one host. */
  private static final String KNOWN_PORT =
      "<ParticipantIndex>auto</ParticipantIndex>"
          + "<MaxAutoParticipantIndex>119</MaxAutoParticipantIndex>";

  /** Without multicast, a Fast DDS node that starts later only finds us when we next announce. */
  private static final String ANNOUNCE_OFTEN = "<SPDPInterval>1s</SPDPInterval>";

  private static final Pattern ADDRESS = Pattern.compile("[\\w.:%\\[\\]-]+");

  static final String LOOPBACK = unicast(ON_LOOPBACK, List.of());

  private Discovery() {}

  /** The user's own settings come last, so that they win. */
  static String configure(Map<String, String> env) {
    String uri = value(env, "CYCLONEDDS_URI");
    String settings = localhostOnly(env) ? localhost(List.of(), uri) : forRange(env, uri);
    return Stream.of(settings, uri).filter(part -> !part.isEmpty()).collect(joining(","));
  }

  private static boolean localhostOnly(Map<String, String> env) {
    String flag = value(env, "ROS_LOCALHOST_ONLY");
    return switch (flag) {
      case "1" -> true;
      case "0", "" -> false;
      default ->
          throw new BadInputException("ROS_LOCALHOST_ONLY must be 0 or 1, not '" + flag + "'");
    };
  }

  private static String forRange(Map<String, String> env, String uri) {
    String range = value(env, "ROS_AUTOMATIC_DISCOVERY_RANGE");
    return switch (range) {
      case "SUBNET", "" -> settings("", KNOWN_PORT + peers(staticPeers(env)));
      case "LOCALHOST" -> localhost(staticPeers(env), uri);
      case "OFF" -> settings(NO_MULTICAST, isolated());
      case "SYSTEM_DEFAULT" -> "";
      default ->
          throw new BadInputException(
              "ROS_AUTOMATIC_DISCOVERY_RANGE must be SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT, not '"
                  + range
                  + "'");
    };
  }

  /**
   * Stays on the loopback interface, unless static peers have to be reached or the user names the
   * interfaces: Cyclone refuses to start when one is named twice.
   */
  private static String localhost(List<String> staticPeers, String uri) {
    return staticPeers.isEmpty() && !namesInterfaces(uri) ? LOOPBACK : unicast("", staticPeers);
  }

  private static String unicast(String interfaces, List<String> staticPeers) {
    List<String> addresses = Stream.concat(Stream.of(THIS_HOST), staticPeers.stream()).toList();
    return settings(interfaces + NO_MULTICAST, KNOWN_PORT + ANNOUNCE_OFTEN + peers(addresses));
  }

  /** Participants ignore each other unless their tags agree, and no other process has this one. */
  private static String isolated() {
    return "<ParticipantIndex>none</ParticipantIndex><Tag>ros_discovery_off_%s</Tag>"
        .formatted(ProcessHandle.current().pid());
  }

  private static List<String> staticPeers(Map<String, String> env) {
    List<String> addresses =
        Arrays.stream(value(env, "ROS_STATIC_PEERS").split(";"))
            .map(String::strip)
            .filter(address -> !address.isEmpty())
            .toList();
    for (String address : addresses) {
      if (!ADDRESS.matcher(address).matches()) {
        throw new BadInputException(
            "ROS_STATIC_PEERS must list hosts between semicolons, and '"
                + address
                + "' is no host");
      }
    }
    return addresses;
  }

  private static boolean namesInterfaces(String uri) {
    return Arrays.stream(uri.split(","))
        .map(source -> xml(source.strip()).replaceAll("(?s)<!--.*?-->", ""))
        .anyMatch(xml -> xml.contains("<NetworkInterface"));
  }

  /** A part of {@code CYCLONEDDS_URI} is a file or the XML itself. */
  private static String xml(String source) {
    Path file = Path.of(source.replaceFirst("^file://", ""));
    try {
      return Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : source;
    } catch (IOException e) {
      throw new BadInputException("CYCLONEDDS_URI names " + file + ", which cannot be read", e);
    }
  }

  private static String peers(List<String> addresses) {
    return element(
        "Peers",
        addresses.stream()
            .map(address -> "<Peer address=\"" + address + "\"/>")
            .collect(joining()));
  }

  private static String settings(String general, String discovery) {
    return element(
        "CycloneDDS",
        element("Domain", element("General", general) + element("Discovery", discovery)));
  }

  private static String element(String name, String content) {
    return content.isEmpty() ? "" : "<" + name + ">" + content + "</" + name + ">";
  }

  private static String value(Map<String, String> env, String name) {
    return env.getOrDefault(name, "").strip();
  }
}
