package io.diflo.bench.robots;

import io.diflo.model.config.RobotConfig;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Extent;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads sets of real recordings. A set is a folder with a {@code runs.csv} of {@code
 * file,fault,onset_s}, whose files lie under {@code normal/}, {@code tune/} and {@code test/}.
 */
final class RecordedSets {
  private static final int MIN_NORMAL_RUNS = 3;

  private RecordedSets() {}

  /** {@code data} itself if it is a set, or else the sets in it. */
  static List<Path> in(Path data) {
    if (Files.exists(data.resolve(RunIndex.NAME))) {
      return List.of(data.toAbsolutePath().normalize());
    }
    try (Stream<Path> children = Files.list(data)) {
      List<Path> sets =
          children.filter(c -> Files.exists(c.resolve(RunIndex.NAME))).sorted().toList();
      if (sets.isEmpty()) {
        throw new BadInputException(
            "neither " + data + " nor a folder in it has a " + RunIndex.NAME);
      }
      return sets;
    } catch (IOException e) {
      throw new BadInputException("cannot read " + data + ": no such folder", e);
    }
  }

  static RobotSet read(
      Path folder, Stage stage, Optional<RobotConfig> config, InstalledTypes types) {
    TableOptions tables = config.map(RobotConfig::tables).orElse(TableOptions.NONE);
    Path index = folder.resolve(RunIndex.NAME);
    String wanted = stage.name().toLowerCase(Locale.ROOT);
    List<Recording> normal = new ArrayList<>();
    List<Trial> faulty = new ArrayList<>();
    for (RunIndex.Row row : RunIndex.read(index)) {
      String file = row.file();
      String part = row.folder();
      if (part.equals("normal")) {
        normal.add(open(folder.resolve(file), types, tables));
      } else if (part.equals(wanted)) {
        faulty.add(labelled(open(folder.resolve(file), types, tables), row));
      } else if (!part.equals("tune") && !part.equals("test")) {
        throw new BadInputException(index + ": '" + file + "' is not in normal/, tune/ or test/");
      }
    }
    if (normal.size() < MIN_NORMAL_RUNS || faulty.isEmpty()) {
      throw new BadInputException(
          "%s must list at least %d runs in normal/ and one in %s/"
              .formatted(index, MIN_NORMAL_RUNS, wanted));
    }
    return RobotSet.read(folder.getFileName().toString(), normal, faulty, Optional.empty(), config);
  }

  /** A set without faults. Too few recordings to hold one out are each cut into parts. */
  static RobotSet ofNormal(List<Recording> recordings, Optional<RobotConfig> config) {
    List<Recording> runs =
        recordings.size() >= MIN_NORMAL_RUNS
            ? recordings
            : recordings.stream().flatMap(RecordedSets::parts).toList();
    Path first = recordings.get(0).path().toAbsolutePath().normalize();
    String name = recordings.size() == 1 ? first.getFileName().toString() : "normal";
    return RobotSet.read(name, runs, List.of(), Optional.empty(), config);
  }

  private static Stream<Recording> parts(Recording whole) {
    Extent extent = Extent.of(whole);
    double from = Nanos.toSeconds(extent.firstNanos() - whole.startNanos());
    double each = Nanos.toSeconds(extent.lastNanos() - extent.firstNanos()) / SeedSplit.ONE_IN;
    return IntStream.range(0, SeedSplit.ONE_IN)
        .mapToObj(i -> whole.between(from + i * each, from + (i + 1) * each));
  }

  private static Recording open(Path file, InstalledTypes types, TableOptions tables) {
    return Recording.only(file.toString(), Recording.find(file.toString(), types, tables));
  }

  /** With an onset past its end, a faulty run would count as a normal one. */
  private static Trial labelled(Recording run, RunIndex.Row row) {
    double lengthSeconds = Nanos.toSeconds(Extent.of(run).lastNanos() - run.startNanos());
    if (row.onsetSeconds() > lengthSeconds) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: the onset of %s is %s, and it lasts %.2f s; count in seconds from its start",
              row.index(),
              row.file(),
              row.onset(),
              lengthSeconds));
    }
    return new Trial(run, row.fault(), row.onsetSeconds(), Optional.empty());
  }
}
