package io.diflo.node.dds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These domains could reach the network, so they are read and never opened. */
class DomainTest {
  private static final String RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE";
  private static final String PEERS = "ROS_STATIC_PEERS";
  private static final String LOCALHOST_ONLY = "ROS_LOCALHOST_ONLY";
  private static final String URI = "CYCLONEDDS_URI";
  private static final String NO_MULTICAST = "<AllowMulticast>false</AllowMulticast>";
  private static final String ON_LOOPBACK = "<NetworkInterface address=\"127.0.0.1\"/>";

  @Test
  void loopbackNamesNoOtherAddressAndHasNoMulticast() {
    assertThat(Domain.loopback(40).configuration())
        .contains(ON_LOOPBACK, NO_MULTICAST, "<Peers><Peer address=\"127.0.0.1\"/></Peers>");
  }

  @Test
  void anEmptyEnvironmentMeansDomainZeroAndTheWholeSubnet() {
    Domain domain = Domain.fromEnvironment(Map.of());

    assertThat(domain.id()).isZero();
    assertThat(domain.configuration()).doesNotContain("Multicast", "Interface", "Peer");
    assertThat(Domain.fromEnvironment(Map.of("ROS_DOMAIN_ID", "", RANGE, "", URI, "")))
        .isEqualTo(domain);
  }

  @Test
  void localhostOnlyOverridesTheRangeAndThePeers() {
    Map<String, String> env =
        Map.of("ROS_DOMAIN_ID", "41", LOCALHOST_ONLY, "1", RANGE, "SUBNET", PEERS, "base.invalid");

    assertThat(Domain.fromEnvironment(env)).isEqualTo(Domain.loopback(41));
  }

  @Test
  void theLocalhostRangeLeavesLoopbackOnlyToReachStaticPeers() {
    assertThat(Domain.fromEnvironment(Map.of(RANGE, "LOCALHOST"))).isEqualTo(Domain.loopback(0));
    assertThat(configuration(Map.of(RANGE, "LOCALHOST", PEERS, "a.invalid; b.invalid;")))
        .contains(NO_MULTICAST, "\"127.0.0.1\"", "\"a.invalid\"", "\"b.invalid\"")
        .doesNotContain(ON_LOOPBACK);
  }

  @Test
  void theSubnetRangeAddsStaticPeersToMulticast() {
    assertThat(configuration(Map.of(PEERS, "base.invalid")))
        .contains("<Peer address=\"base.invalid\"/>")
        .doesNotContain(NO_MULTICAST);
  }

  @Test
  void discoveryOffHidesFromEveryOtherProcess() {
    assertThat(configuration(Map.of(RANGE, "OFF", PEERS, "base.invalid")))
        .contains(NO_MULTICAST, "_" + ProcessHandle.current().pid() + "</Tag>")
        .doesNotContain("Peer");
  }

  @Test
  void theSystemDefaultLeavesEverythingToTheUsersSettings() {
    assertThat(configuration(Map.of(RANGE, "SYSTEM_DEFAULT", PEERS, "a.invalid", URI, "dds.xml")))
        .isEqualTo("dds.xml");
  }

  @Test
  void theUsersSettingsComeLastSoThatTheyWin(@TempDir Path folder) throws IOException {
    String uri = settingsFile(folder, "<!-- " + ON_LOOPBACK + " --><Tag>fleet</Tag>");

    assertThat(configuration(Map.of(LOCALHOST_ONLY, "1", URI, uri)))
        .isEqualTo(Domain.loopback(0).configuration() + "," + uri);
  }

  @Test
  void doesNotNameAnInterfaceWhenTheUsersSettingsDo(@TempDir Path folder) throws IOException {
    String uri = settingsFile(folder, ON_LOOPBACK);

    assertThat(configuration(Map.of(LOCALHOST_ONLY, "1", URI, uri)))
        .contains(NO_MULTICAST)
        .doesNotContain(ON_LOOPBACK);
    assertThat(configuration(Map.of(LOCALHOST_ONLY, "1", URI, ON_LOOPBACK)))
        .containsOnlyOnce(ON_LOOPBACK);
  }

  @ParameterizedTest
  @CsvSource({
    "ROS_DOMAIN_ID, 233",
    "ROS_DOMAIN_ID, -1",
    "ROS_DOMAIN_ID, 99999999999",
    "ROS_DOMAIN_ID, seven",
    "ROS_LOCALHOST_ONLY, true",
    "ROS_AUTOMATIC_DISCOVERY_RANGE, localhost",
    "ROS_STATIC_PEERS, 'a.invalid,b.invalid'",
  })
  void namesTheVariableAndItsBadValue(String variable, String value) {
    assertThatThrownBy(() -> Domain.fromEnvironment(Map.of(variable, value)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(variable, value);
  }

  private static String configuration(Map<String, String> env) {
    return Domain.fromEnvironment(env).configuration();
  }

  private static String settingsFile(Path folder, String xml) throws IOException {
    return "file://" + Files.writeString(folder.resolve("dds.xml"), xml);
  }

  @Test
  void aSecludedDomainIsOnLoopbackAndHasAllItsPortsBelow65536() {
    for (long pid = 0; pid < 40; pid++) {
      Domain domain = Domain.secluded(pid);
      assertThat(domain).isEqualTo(Domain.loopback(domain.id()));
      // RTPS gives each domain 250 ports, from 7400 on. Linux hands out those up to 60999.
      assertThat(7400 + 250 * domain.id()).isBetween(61_000, 65_536 - 250);
    }
  }
}
