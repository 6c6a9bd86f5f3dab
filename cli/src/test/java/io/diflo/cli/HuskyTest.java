package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A real Husky's bag. It is not part of this project; DIFLO_DATA names its folder. */
@EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
class HuskyTest {
  private static final String ODOMETRY = "/husky_velocity_controller/odom";
  private static final double FROM_SECONDS = 310;
  private static final double DEAD_SECONDS = 330;

  @Test
  void stopsWhenTheOdometryDiesWhileTheRobotDrives(@TempDir Path folder) throws IOException {
    Path bag = Path.of(System.getenv("DIFLO_DATA"), "bags", "outdoor_rover.bag");
    Path model = folder.resolve("model");
    Path dead = folder.resolve("dead.mcap");
    diflo("train", "--steps", 600, "--out", model, bag + "@0:300").succeeded();
    Recording drive = Recording.open(bag).between(FROM_SECONDS, 340);
    try (BagWriter writer = BagWriter.create(dead)) {
      drive.read(
          Set.of(ODOMETRY, "/imu/data"),
          delivery -> {
            boolean isDead =
                delivery.topic().equals(ODOMETRY)
                    && Nanos.toSeconds(delivery.receivedNanos() - drive.startNanos())
                        >= DEAD_SECONDS;
            writer.write(isDead ? withoutTwist(delivery) : delivery);
          });
    }

    JsonNode runs = diflo("replay", model, drive.name(), dead, "--json").json().get("recordings");

    assertThat(runs.at("/0/stops")).isEmpty();
    assertThat(FROM_SECONDS + runs.at("/1/stops/0/time").asDouble())
        .isBetween(DEAD_SECONDS - 0.1, DEAD_SECONDS + 1);
    assertThat(runs.at("/1/stops/0/blame/0").asText()).startsWith(ODOMETRY);
  }

  private static Delivery withoutTwist(Delivery odometry) {
    Message still =
        Message.builder(odometry.type())
            .set("header", odometry.message().message("header"))
            .build();
    return Delivery.of(odometry.topic(), odometry.receivedNanos(), still);
  }
}
