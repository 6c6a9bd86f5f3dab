package io.diflo.model.config;

import io.diflo.model.config.RobotConfig.Entry;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MessageType;
import java.util.Optional;

/**
 * Finds a configured channel in a recording: by its column in a table, and by its field in a bag.
 */
final class EntryKeys {
  private EntryKeys() {}

  /** Throws {@link BadInputException} unless it leads to a number or to text. */
  static SignalSurvey.Key of(Entry entry, Recording recording) {
    if (recording.isTable() || entry.source().isEmpty()) {
      String column =
          entry.column().orElseThrow(() -> new BadInputException(needsColumn(recording)));
      return new SignalSurvey.Key(
          Inputs.topicIn(recording, Rows.TOPIC).name(), Rows.field(column), Optional.empty());
    }
    Channel.Source source = entry.source().get();
    FieldPath field = FieldPath.parse(source.field());
    MessageType type = typeIn(recording, source.topic());
    if (!field.isText(type)) {
      field.check(type);
    }
    return new SignalSurvey.Key(source.topic(), field, source.frame());
  }

  static MessageType typeIn(Recording recording, String topic) {
    return Inputs.topicIn(recording, topic).requireType();
  }

  private static String needsColumn(Recording recording) {
    return recording.name() + " is a CSV file, so this channel needs a column";
  }
}
