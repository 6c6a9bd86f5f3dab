package io.diflo.msgs.recording.table;

import io.diflo.msgs.recording.storage.Cursor;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A CSV or TSV file, gzipped or not, as one topic with a message for each row. Opening it reads it
 * through once, since its last row can change what its first one means.
 */
public record CsvFile(
    Path path, CsvHeader header, List<Integer> numericColumns, TimeScale unit, TimeSpan span)
    implements DataFile {
  private static final Logger LOG = LoggerFactory.getLogger(CsvFile.class);

  public static final String TOPIC = "/rows";
  public static final MessageType TYPE = BuiltInTypes.get("diflo_msgs/msg/Row");

  private static final Declaration ROWS =
      new Declaration(TOPIC, TYPE.name(), Declaration.CDR, "ros2msg", TYPE.definition());

  public static CsvFile open(Path path) {
    CsvHeader header = CsvHeader.find(path);
    try (CsvRows rows = new CsvRows(path, header)) {
      CsvRows.Row first = rows.next();
      if (first == null) {
        throw CsvText.fault(path, header.lastLine(), "no whole row follows the header");
      }
      TimeSurvey times = new TimeSurvey(header.time(), first);
      ColumnSurvey columns = new ColumnSurvey(header);
      for (CsvRows.Row row = first; row != null; row = rows.next()) {
        times.add(row);
        columns.add(row);
      }
      rows.cutRow()
          .ifPresent(
              row ->
                  LOG.warn("{}:{}: the last row is cut short, and is left out", path, row.line()));
      return new CsvFile(path, header, columns.numericColumns(), times.unit(), times.span());
    }
  }

  public List<String> columns() {
    return numericColumns.stream().map(header.names()::get).toList();
  }

  @Override
  public List<Declaration> declarations() {
    return List.of(ROWS);
  }

  @Override
  public Cursor read(Selection selection) {
    if (!selection.topics().contains(TOPIC)) {
      return () -> null;
    }
    return new Reading(selection.span());
  }

  /** One pass over the rows. One that is stamped before the last counts as received with it. */
  private final class Reading implements Cursor {
    private final CsvRows rows = new CsvRows(path, header);
    private final TimeSpan wanted;
    private long receivedNanos = Long.MIN_VALUE;

    Reading(TimeSpan wanted) {
      this.wanted = wanted;
    }

    @Override
    public @Nullable Entry next() {
      for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
        long stampNanos = unit.toNanos(TimeSurvey.timeOf(row, header.time()).count()).longValue();
        receivedNanos = Math.max(receivedNanos, stampNanos);
        if (receivedNanos > wanted.lastNanos()) {
          break;
        }
        if (receivedNanos >= wanted.firstNanos()) {
          List<String> cells = row.cells();
          return new Entry.Row(ROWS, receivedNanos, () -> message(stampNanos, cells));
        }
      }
      return null;
    }

    @Override
    public void close() {
      rows.close();
    }
  }

  private Message message(long nanos, List<String> cells) {
    List<Integer> filled = numericColumns.stream().filter(i -> !cells.get(i).isEmpty()).toList();
    return Message.builder(TYPE)
        .stamp(nanos)
        .setTexts("name", filled.stream().map(header.names()::get).toList())
        .set("value", filled.stream().map(cells::get).mapToDouble(Cells::value).toArray())
        .build();
  }
}
