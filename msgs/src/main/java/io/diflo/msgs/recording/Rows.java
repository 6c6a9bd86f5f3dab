package io.diflo.msgs.recording;

import io.diflo.msgs.recording.table.CsvFile;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MessageType;

/**
 * How a table looks as a recording: one topic, with a message for each row. Its stamp and receive
 * time are the time column, and an empty cell leaves its column out.
 */
public final class Rows {
  public static final String TOPIC = CsvFile.TOPIC;
  public static final MessageType TYPE = CsvFile.TYPE;

  private Rows() {}

  /** The path to a column's value. */
  public static FieldPath field(String column) {
    return FieldPath.keyed("value", column);
  }
}
