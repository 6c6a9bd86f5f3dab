package io.diflo.msgs.recording.table;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.Cursor;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run in a text table, gzipped or not, as one topic with a message for each row. Opening a
 * table reads it through once, since its last row can change what its first one means.
 */
public final class CsvFile implements DataFile {
  public static final String TOPIC = "/rows";
  public static final MessageType TYPE = BuiltInTypes.get("diflo_msgs/msg/Row");

  private static final Logger LOG = LoggerFactory.getLogger(CsvFile.class);
  private static final Declaration ROWS =
      new Declaration(TOPIC, TYPE.name(), Declaration.CDR, "ros2msg", TYPE.definition());

  private final Path path;
  private final CsvHeader header;
  private final List<String> names;
  private final List<Integer> numericColumns;
  private final RunSurvey.Run run;
  private final LineStart start;

  private CsvFile(
      Path path,
      CsvHeader header,
      List<String> names,
      List<Integer> numericColumns,
      RunSurvey.Run run,
      LineStart start) {
    this.path = path;
    this.header = header;
    this.names = names;
    this.numericColumns = numericColumns;
    this.run = run;
    this.start = start;
  }

  /** The table's runs: one, unless its time restarts. */
  public static List<CsvFile> open(Path path, TableOptions options) {
    return open(path, options, "");
  }

  /** The same, with {@code prefix} before the name of each column. */
  static List<CsvFile> open(Path path, TableOptions options, String prefix) {
    CsvHeader header = HeaderSearch.find(path, options);
    RunSurvey runs = runSurvey(path, header, options);
    ColumnSurvey columns = new ColumnSurvey(header);
    try (CsvRows rows = new CsvRows(path, header)) {
      for (CsvRows.Row row = rows.first(); row != null; row = rows.next()) {
        runs.add(row);
        columns.add(row);
      }
      rows.cutRow()
          .ifPresent(
              row ->
                  LOG.warn("{}:{}: the last row is cut short, and is left out", path, row.line()));
    }
    List<String> names = header.names().stream().map(prefix::concat).toList();
    List<Integer> numeric = columns.numericColumns();
    List<RunSurvey.Run> found = runs.finish();
    List<LineStart> starts = startsOf(path, found);
    return IntStream.range(0, found.size())
        .mapToObj(i -> new CsvFile(path, header, names, numeric, found.get(i), starts.get(i)))
        .toList();
  }

  private static List<LineStart> startsOf(Path path, List<RunSurvey.Run> runs) {
    try {
      return LineStart.nearest(path, runs.stream().map(RunSurvey.Run::firstLine).toList());
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  private static RunSurvey runSurvey(Path path, CsvHeader header, TableOptions options) {
    if (header.time().isEmpty()) {
      double rateHz = options.rowRateHz().orElseThrow();
      return new RunSurvey(() -> RowClock.atRate(rateHz), OptionalLong.empty());
    }
    TimeColumn column = header.time().get();
    try (CsvRows rows = new CsvRows(path, header)) {
      TimeSample sample = new TimeSample(column, rows.first(), rows);
      TimeScale unit = sample.unit(options.timeUnit());
      OptionalLong coarseStepNanos = sample.coarseStepNanos(unit);
      if (TimeColumn.byName(header.names(), options)
          .filter(c -> column.includes(c.index()))
          .isEmpty()) {
        LOG.info("{}: taking the time from column '{}'", path, column.name());
      }
      if (sample.first().isAmbiguous()) {
        LOG.warn("{}: its first date may be day/month, and is read as month/day", path);
      }
      if (coarseStepNanos.isPresent()) {
        LOG.warn("{}: rows share each time, and are spread evenly up to the next", path);
      }
      return new RunSurvey(() -> new ColumnClock(column, unit), coarseStepNanos);
    }
  }

  /** The columns that hold numbers, less the time. */
  public List<String> columns() {
    return numericColumns.stream().map(names::get).toList();
  }

  /** The columns that hold only text, or nothing. */
  public List<String> textColumns() {
    return IntStream.range(0, header.width())
        .filter(i -> header.isSignal(i) && Collections.binarySearch(numericColumns, i) < 0)
        .mapToObj(names::get)
        .toList();
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public TimeSpan span() {
    return run.span();
  }

  @Override
  public List<Declaration> declarations() {
    return List.of(ROWS);
  }

  @Override
  public Cursor read(Selection selection) {
    return selection.topics().contains(TOPIC) ? new Pass(selection.span()) : () -> null;
  }

  /** One pass over the run. A row that is stamped before the last counts as received with it. */
  private final class Pass implements Cursor {
    private final CsvRows rows = new CsvRows(path, header, run.firstLine(), start);
    private final RowClock clock = run.clocks().get();
    private final TimeSpan wanted;
    private long rowsLeft = run.rowCount();
    private long receivedNanos = Long.MIN_VALUE;

    Pass(TimeSpan wanted) {
      this.wanted = wanted;
    }

    @Override
    public @Nullable Entry next() {
      while (rowsLeft > 0 && receivedNanos <= wanted.lastNanos()) {
        rowsLeft--;
        CsvRows.Row row = rows.next();
        if (row == null) {
          throw new BadInputException(path + " changed while it was read");
        }
        long stampNanos = clock.nanosOf(row);
        receivedNanos = Math.max(receivedNanos, stampNanos);
        if (wanted.contains(receivedNanos)) {
          return new Entry.Row(ROWS, receivedNanos, () -> message(stampNanos, row.cells()));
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
    List<String> filled = new ArrayList<>(numericColumns.size());
    double[] values = new double[numericColumns.size()];
    for (int column : numericColumns) {
      if (!cells.get(column).isEmpty()) {
        values[filled.size()] = Cells.value(cells.get(column));
        filled.add(names.get(column));
      }
    }
    return Message.builder(TYPE)
        .stamp(nanos)
        .setTexts("name", filled)
        .set("value", Arrays.copyOf(values, filled.size()))
        .build();
  }
}
