package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diflo.msgs.fleet.Verdict;
import io.diflo.node.monitor.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchCommandTest {
  @TempDir Path folder;

  @Test
  void followsARobotThroughAStopALostBrokerAndItsOwnSilence() throws Exception {
    try (Mosquitto broker = Mosquitto.open(folder).start();
        Announcer node = new Announcer(broker.address(), "dock 3/a");
        var watch = new LoopbackProcess(folder, 0, Map.of(), "watch", "--mqtt", broker.url())) {
      awaitLine(watch, "dock 3/a clear");
      node.stop(Reason.EXTRAPOLATION);
      awaitLine(watch, "STOP extrapolation: as the test says; look at rate; waits for a reset");
      node.clear(0);
      awaitLine(watch, "dock 3/a clear");
      broker.crash();
      awaitLine(watch, "STOP silent: no live verdict");
      broker.start();
      awaitLine(watch, "dock 3/a clear");
      node.hang();
      awaitLine(watch, "STOP silent: no live verdict");
    }
  }

  private static void awaitLine(LoopbackProcess watch, String end) throws Exception {
    Programs.await(end, () -> watch.out().endsWith(end + "\n"));
  }

  @Test
  void aGlanceSucceedsOnlyIfThereAreRobotsAndAllAreClear() throws Exception {
    try (Mosquitto broker = Mosquitto.open(folder).start();
        MqttPeer other = new MqttPeer(broker)) {
      assertThat(glance(broker).status()).isEqualTo(Diflo.STOPPED);
      try (Announcer node = new Announcer(broker.address(), "r")) {
        other.await(MqttPeer::isClear);
        assertThat(glance(broker).succeeded().out()).containsPattern("\nr +clear +0.25 ");

        var clear = Verdict.newBuilder().setState(Verdict.State.CLEAR);
        other.publish("diflo/gone/verdict", clear.build().toByteArray(), true);
        other.publish("diflo/noise/verdict", new byte[] {-1}, true);
        var rude = clear.setState(Verdict.State.STOP).setDetail("\033[2J\n" + "x".repeat(9999));
        other.publish("diflo/a%0Ab%1B/verdict", rude.build().toByteArray(), true);
        Invocation mixed = glance(broker);
        assertThat(mixed.status()).isEqualTo(Diflo.STOPPED);
        assertThat(mixed.out())
            .containsPattern("\ngone +STOP +silent")
            .containsPattern("\nnoise +STOP +unreadable")
            .containsPattern("\na b +STOP ")
            .endsWith("1 clear, 3 stopped\n")
            .doesNotContain("\033")
            .hasSizeLessThan(1000);
      }
    }
  }

  @Test
  void anExpectedRobotThatNeverConnectedIsStoppedInJsonAndInTheMetrics() throws Exception {
    String absent = "dock \"7\"\\";
    Path list = Files.writeString(folder.resolve("fleet.txt"), "\uFEFFr\r\n\r\n" + absent + "\r\n");
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    try (Mosquitto broker = Mosquitto.open(folder).start();
        Announcer node = new Announcer(broker.address(), "r");
        var watch =
            new LoopbackProcess(
                folder,
                0,
                Map.of(),
                "watch",
                "--json",
                "--expect-file",
                list,
                "--metrics",
                port,
                "--mqtt",
                broker.url())) {
      Programs.await("an all-clear", () -> watch.out().contains("\"clear\":true"));
      JsonNode first = new ObjectMapper().readTree(watch.out().lines().findFirst().orElseThrow());
      assertThat(first.get("robot").asText()).isEqualTo(absent);
      assertThat(first.get("reason").asText()).isEqualTo("absent");
      assertThat(scrape(port))
          .contains(
              "diflo_robot_clear{robot=\"r\"} 1",
              "diflo_robot_clear{robot=\"dock \\\"7\\\"\\\\\"} 0",
              "model_id=\"" + Announcer.MODEL.id());
      node.stop(Reason.CLOCK);
      Programs.await("the stop", () -> watch.out().contains("\"reason\":\"clock\""));
      assertThat(scrape(port))
          .contains("diflo_robot_clear{robot=\"r\"} 0", "diflo_robot_stops_total{robot=\"r\"} 1");

      node.clear(0);
      Invocation glance = diflo("watch", "--once", "--expect", "r", "s", "--mqtt", broker.url());
      assertThat(glance.status()).isEqualTo(Diflo.STOPPED);
      assertThat(glance.out()).contains(Announcer.MODEL.id()).containsPattern("\ns +STOP +absent");
      diflo("watch", "--metrics", port, "--mqtt", broker.url()).refused("cannot serve metrics");
      diflo("watch", "--metrics", "99999", "--mqtt", broker.url()).refused("PORT or HOST:PORT");
      diflo("watch", "--expect-file", folder.resolve("no"), "--mqtt", broker.url())
          .refused("cannot read");
    }
  }

  private static String scrape(int port) throws IOException {
    URL metrics = URI.create("http://127.0.0.1:" + port + "/metrics").toURL();
    try (InputStream page = metrics.openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }

  @Test
  void aGlanceNamesABrokerThatIsAbsent() throws Exception {
    try (Mosquitto absent = Mosquitto.open(folder)) {
      glance(absent).refused("no link to " + absent.url());
    }
    diflo("watch").refused("needs --mqtt");
  }

  private static Invocation glance(Mosquitto broker) {
    return diflo("watch", "--once", "--mqtt", broker.url());
  }
}
