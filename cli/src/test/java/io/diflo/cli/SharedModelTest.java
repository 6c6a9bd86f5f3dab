package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Carts under their own namespaces, each with a bursty command and a mode, share one model. */
class SharedModelTest {
  private static final long START_NANOS = 1_700_000_000_000_000_000L;
  private static final String CONFIG =
      """
      channels:
        - {topic: /speed, field: data}
        - {topic: /cmd_vel, field: linear.x, when_silent: 0}
        - {topic: /mode, field: data}
      """;

  @TempDir Path folder;
  private final Random random = new Random(1);
  private int stallStep = Integer.MAX_VALUE;

  /** A minute at 10 Hz, in which each cart takes turns between the mode "slow" and another. */
  private Path drive(String name, String otherMode, String... namespaces) {
    double[] speeds = new double[namespaces.length];
    try (BagWriter bag = BagWriter.create(folder.resolve(name))) {
      for (int step = 0; step < 600; step++) {
        long nanos = START_NANOS + Nanos.of(step / 10.0);
        boolean slow = step / 100 % 2 == 0;
        double command = step % 50 < 30 ? 1 + Math.sin(step / 7.0) / 2 : 0;
        for (int cart = 0; cart < speeds.length; cart++) {
          String ns = namespaces[cart];
          if (step % 100 == 0) {
            Message mode =
                message("std_msgs/String").set("data", slow ? "slow" : otherMode).build();
            bag.write(Delivery.of(ns + "/mode", nanos, mode));
          }
          if (command > 0) {
            Message twist = message("geometry_msgs/Twist").set("linear.x", command).build();
            bag.write(Delivery.of(ns + "/cmd_vel", nanos, twist));
          }
          double target = step < stallStep ? (slow ? 0.5 : 1) * command : 0;
          speeds[cart] += 0.2 * (target - speeds[cart]);
          double measured = speeds[cart] + 0.01 * random.nextGaussian();
          Message speed = message("std_msgs/Float64").set("data", measured).build();
          bag.write(Delivery.of(ns + "/speed", nanos, speed));
        }
      }
    }
    return folder.resolve(name);
  }

  private static Message.Builder message(String type) {
    return Message.builder(BuiltInTypes.get(type));
  }

  @Test
  void poolsTwoRobotsAndStopsAThirdInANewModeUntilItHasLearnedIt() throws IOException {
    Path config = Files.writeString(folder.resolve("robot.yaml"), CONFIG);
    Path fleet = drive("fleet", "fast", "/r1", "/r2");
    Path docking = drive("docking", "docking", "/r3");
    Path model = folder.resolve("model");
    Path next = folder.resolve("next");

    String summary =
        diflo(
                "train",
                fleet,
                "--strip-namespace=/r1",
                "--strip-namespace=r2",
                "--config=" + config,
                "--steps=20",
                "--out=" + model)
            .succeeded()
            .out();
    assertThat(summary.substring(summary.indexOf("smallest bias")))
        .contains("/speed/data")
        .doesNotContain("/mode/data");
    diflo("replay", model, docking).refused("no topic /speed");
    diflo("replay", model, docking, "--remap", "/r3").refused("is not a remapping");
    JsonNode stopped = diflo("replay", model, docking, "--remap", "/r3:=/", "--json").json();
    assertThat(stopped.findValuesAsText("detail").get(0)).contains("'docking', a mode that");

    diflo("train", "--from", model, docking + ",/r3:=/", "--out", next).succeeded();
    Path unseen = drive("unseen", "docking", "/r4");
    diflo("replay", next, unseen + "@15:", "--strip-namespace", "/r4", "--fail-on-stop")
        .succeeded();

    // At rest the speed is ordinary, so only the next command shows that the cart is stuck.
    stallStep = 345;
    JsonNode stuck = diflo("replay", next, drive("stuck", "fast", ""), "--json").json();
    assertThat(stuck.findValuesAsText("reason")).first().isEqualTo("extrapolation");
  }
}
