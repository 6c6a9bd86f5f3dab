package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.flow.Forecast;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Mode;
import io.diflo.model.signal.Silence;
import io.diflo.model.window.ChannelNorms;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.TrainedRover;
import io.diflo.node.doctor.Finding;
import io.diflo.node.doctor.InputCheck;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node whose model reads a mode that is published only on change. */
class HeldModeTest {
  private static final MessageType TEXT = BuiltInTypes.get("std_msgs/String");
  private static final Model MODEL = roverWithAMode();

  @TempDir Path state;

  /** The mode takes the place of the rover's last channel. */
  private static Model roverWithAMode() {
    TrainedField field = TrainedRover.MODEL.field();
    FeatureLayout old = field.layout();
    var source = new Channel.Source("/mode", "data", Optional.empty());
    var whole = new Channel("mode", Optional.of(source), Optional.empty(), true, 0.25);
    var channels = new ArrayList<>(old.inputs().channels().subList(0, old.channelCount() - 1));
    channels.addAll(Mode.channels(whole, Silence.HOLD, List.of("auto", "manual")));
    var topics = new ArrayList<>(old.inputs().topics());
    topics.add(InputTopic.of("/mode", TEXT, false));
    var norms = new ArrayList<>(old.norms());
    norms.set(channels.size() - 1, new ChannelNorms(1e-4, OptionalInt.empty(), 1e-4));
    var layout =
        new FeatureLayout(new Inputs(channels, topics), old.windowSpec(), old.scaling(), norms);
    return new Model(
        TrainedRover.MODEL.id(),
        new TrainedField(layout, field.gaussian(), field.provenance(), field.graph()),
        TrainedRover.MODEL.thresholds());
  }

  private Rig rig(String... rosArguments) {
    Rig rig = new Rig(MODEL, state, rosArguments);
    var calm = TrainedRover.forecast(0);
    var forecast = new Forecast(new float[MODEL.layout().targets()], 0, calm.residuals());
    rig.field = conditions -> conditions.stream().map(condition -> forecast).toList();
    return rig;
  }

  private static Message mode(String mode) {
    return Message.builder(TEXT).set("data", mode).build();
  }

  @Test
  void getsALatchedModeFromBeforeItsStartAndItsClockAndStopsInAnUnknownOne() {
    try (Transport early = Rig.join("/early")) {
      Publisher modes = early.publisher("/mode", TEXT, Qos.LATCHED);
      modes.publish(mode("auto"));
      try (Rig rig = rig("-p", "use_sim_time:=true")) {
        rig.drive(0.05);
        rig.clock = nanos -> nanos;
        rig.warmedUp().drive(0.5);
        assertThat(rig.stops()).containsExactly(false);

        modes.publish(mode("docking"));
        rig.drive(0.06);
        assertThat(rig.awaitStop("invalid_input").text("detail")).contains("mode is 'docking'");
        modes.publish(mode("manual"));
        rig.drive(1);
        rig.awaitClear();
      }
    }
  }

  @Test
  void waitsForTheNextChangeOfAPublisherThatDoesNotLatch() {
    try (Rig rig = rig()) {
      rig.drive(0.6);
      assertThat(rig.awaitStop("warming_up").text("detail")).contains("no value of mode=manual");
      rig.publish("/mode", mode("auto"));
      rig.warmedUp();
    }
  }

  @Test
  void theDoctorAsksForNoRateOfALatchedMode() {
    try (Transport robot = Rig.join("/robot");
        Transport doctor = Rig.join("/doctor")) {
      robot.publisher("/mode", TEXT, Qos.LATCHED).publish(mode("auto"));
      var feeds = MODEL.layout().inputs().live().stream().filter(Feed::isHeld).toList();

      assertThat(new InputCheck(doctor, feeds, Optional.empty()).listen(Duration.ZERO))
          .extracting(Finding::level)
          .containsExactly(Finding.Level.OK);
    }
  }

  @Test
  void theBlackBoxIsGivenAHeldModeAgainAndAgain() {
    var held = new HeldInputs(Set.of("/mode"), 0);
    Delivery mode = Delivery.of("/mode", 0, mode("auto"));
    Delivery other = Delivery.of("/other", 0, mode("text"));

    assertThat(held.dueAfter(mode, 0)).isEmpty();
    assertThat(held.dueAfter(other, 600_000_000)).containsExactly(mode);
    assertThat(held.dueAfter(other, 700_000_000)).isEmpty();
  }
}
