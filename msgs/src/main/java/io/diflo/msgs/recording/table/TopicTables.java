package io.diflo.msgs.recording.table;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * One recording that was exported as a table for each topic, as {@code ulog2csv} does. A column is
 * named after its table, less the start that all the tables' names share: {@code x} in {@code
 * log_7_gyro.csv} is {@code gyro/x}.
 */
public final class TopicTables {
  private TopicTables() {}

  /** Whether the tables hold different topics. Runs of one robot mostly share their columns. */
  public static boolean areOneRecording(List<Path> tables, TableOptions options) {
    Map<String, Integer> tablesWithColumn = new HashMap<>();
    Map<Set<String>, Set<String>> topicsWithColumns = new HashMap<>();
    for (Path table : tables) {
      Set<String> columns = signalsOf(table, options);
      for (String column : columns) {
        if (2 * tablesWithColumn.merge(column, 1, Integer::sum) > tables.size()) {
          return false;
        }
      }
      // sensor_gyro_0 and sensor_gyro_1 are instances of one topic.
      topicsWithColumns
          .computeIfAbsent(columns, same -> new HashSet<>())
          .add(stem(table).replaceFirst("_\\d$", ""));
    }
    // Where most kinds of table come under several names, several logs were exported together.
    long repeated = topicsWithColumns.values().stream().filter(names -> names.size() > 1).count();
    return tables.size() > 1 && 2 * repeated <= topicsWithColumns.size();
  }

  public static List<DataFile> open(List<Path> tables, TableOptions options) {
    String shared =
        StringUtils.getCommonPrefix(tables.stream().map(TopicTables::stem).toArray(String[]::new));
    int topicStart = Math.max(shared.lastIndexOf('_'), shared.lastIndexOf('-')) + 1;
    List<DataFile> files = new ArrayList<>();
    for (Path table : tables) {
      List<CsvFile> runs = CsvFile.open(table, options, stem(table).substring(topicStart) + "/");
      if (runs.size() > 1) {
        throw new BadInputException(
            table + ": its time restarts, so it cannot be lined up with the folder's other tables");
      }
      files.add(runs.get(0));
    }
    return files;
  }

  /** Less any further times, such as PX4's {@code timestamp_sample}, which many topics have. */
  private static Set<String> signalsOf(Path table, TableOptions options) {
    CsvHeader header = HeaderSearch.find(table, options);
    return IntStream.range(0, header.width())
        .filter(header::isSignal)
        .mapToObj(header.names()::get)
        .filter(name -> !name.toLowerCase(Locale.ROOT).matches(".*(time|stamp|seq|frame_id).*"))
        .collect(Collectors.toSet());
  }

  private static String stem(Path table) {
    return table.getFileName().toString().replaceFirst("(?i)\\.\\w+(\\.gz)?$", "");
  }
}
