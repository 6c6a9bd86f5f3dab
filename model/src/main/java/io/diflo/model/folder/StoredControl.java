package io.diflo.model.folder;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Control;
import io.diflo.model.signal.Mode;
import io.diflo.model.signal.Silence;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@link Control} of one channel, as {@code model.json} has had it since format 2. */
record StoredControl(
    String channel, String silence, double silentValue, Optional<StoredMode> mode) {
  private static final Spellings<Silence.Meaning> SILENCES =
      new Spellings<>(
          Map.of(
              Silence.Meaning.FAULT, "fault",
              Silence.Meaning.HOLD, "hold",
              Silence.Meaning.VALUE, "value"));

  record StoredMode(String name, String value, List<String> known) {}

  static List<StoredControl> of(List<Channel> channels) {
    return channels.stream()
        .flatMap(channel -> channel.control().map(control -> of(channel.name(), control)).stream())
        .toList();
  }

  private static StoredControl of(String channel, Control control) {
    return new StoredControl(
        channel,
        SILENCES.of(control.silence().meaning()),
        control.silence().value(),
        control.mode().map(mode -> new StoredMode(mode.name(), mode.value(), mode.known())));
  }

  Control restore() {
    return new Control(
        new Silence(SILENCES.restore(silence), silentValue),
        mode.map(stored -> new Mode(stored.name, stored.value, stored.known)));
  }
}
