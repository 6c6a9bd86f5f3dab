package io.diflo.paper.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.console.DeviceOption;
import io.diflo.console.Machine;
import io.diflo.console.PrintingCommand;
import io.diflo.console.Text;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.MeasuredResult;
import io.diflo.paper.experiment.PaperTable;
import io.diflo.paper.experiment.PublishedResult;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TableRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the run loop of the paper's three benchmarks. A subclass supplies the data. */
public abstract class PaperCommand extends PrintingCommand {
  private static final int MAX_SEEDS = 100;

  /**
   * The JSON of a run.
   *
   * @param quoted the paper's figures, none of which is measured here
   */
  record Results(
      String machine,
      String settings,
      List<String> caveats,
      List<MeasuredResult> results,
      List<PublishedResult> quoted) {}

  @Option(
      names = "--preset",
      paramLabel = "quick|paper",
      description =
          "Minutes on two cores, or the paper's settings, which are GPU work. Default: quick.")
  private Budget.Preset preset = Budget.Preset.QUICK;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      split = ",",
      description = "Which of the tables above, or all. Default: the first.")
  private List<String> tables = List.of();

  @Option(
      names = "--task",
      paramLabel = "NAME",
      split = ",",
      description = "Only these tasks' rows.")
  private List<String> tasks = List.of();

  @Option(
      names = "--method",
      paramLabel = "NAME",
      split = ",",
      description = "Only these methods' rows.")
  private List<String> methods = List.of();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Default: as many as the paper's table has.")
  private Optional<Integer> seeds;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Training steps. Default: the preset's.")
  private Optional<Integer> steps;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "For JSON, pictures and checkpoints. A run resumes from what is there. Default: diflo-bench/BENCHMARK-PRESET.")
  private Optional<Path> out;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Mixin private DeviceOption device;

  /** The benchmark, with its data read. Its plots go to {@code folder}. */
  protected abstract Suite suite(CheckpointedTrainer trainer, Budget budget, Path folder);

  @Override
  public final Integer call() {
    if (seeds.filter(n -> n < 1 || n > MAX_SEEDS).isPresent()
        || steps.filter(n -> n < 1).isPresent()) {
      throw new BadInputException("--seeds must be 1 to " + MAX_SEEDS + ", and --steps at least 1");
    }
    Path folder = out.orElse(Path.of("diflo-bench", spec().name() + "-" + presetName()));
    TableRunner runner = new TableRunner(device.get());
    CheckpointedTrainer trainer =
        new CheckpointedTrainer(folder.resolve("checkpoints"), device.get());
    Suite suite = suite(trainer, new Budget(preset, steps), folder);
    List<PaperTable> chosen = chosen(suite.tables());
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException("cannot make the folder " + folder + ": " + e, e);
    }
    List<MeasuredResult> all = new ArrayList<>();
    for (PaperTable table : chosen) {
      Results results = results(suite, runner.measure(table.rows(), seeds.orElse(table.seeds())));
      save(results, folder.resolve("table-" + table.name() + ".json"));
      all.addAll(results.results());
      if (!json) {
        print(
            "Table %s: %s\n\n%s\n"
                .formatted(
                    table.name(),
                    table.title(),
                    ComparisonTables.of(results.results(), results.quoted())));
      }
    }
    if (json) {
      print(Text.json(results(suite, all)));
    } else {
      print("In brackets: quoted from the paper, not measured. ±: the deviation over seeds.");
      suite.caveats().forEach(this::print);
      print(
          "%s; %s. Files: %s"
              .formatted(settings(), Machine.describe(), Text.printable(folder.toString())));
    }
    return 0;
  }

  private List<PaperTable> chosen(List<PaperTable> offered) {
    requireAmong(
        "--table", tables, Stream.concat(offered.stream().map(PaperTable::name), Stream.of("all")));
    List<PaperTable> named =
        tables.isEmpty()
            ? offered.subList(0, 1)
            : offered.stream()
                .filter(table -> tables.contains("all") || tables.contains(table.name()))
                .toList();
    requireAmong(
        "--task",
        tasks,
        named.stream().flatMap(table -> table.rows().stream()).map(TableRow::task));
    List<PaperTable> onTask = narrowed(named, tasks, TableRow::task);
    requireAmong(
        "--method",
        methods,
        onTask.stream().flatMap(table -> table.rows().stream()).map(TableRow::method));
    return narrowed(onTask, methods, TableRow::method);
  }

  private static List<PaperTable> narrowed(
      List<PaperTable> tables, List<String> names, Function<TableRow, String> name) {
    return tables.stream()
        .map(table -> table.only(row -> names.isEmpty() || names.contains(name.apply(row))))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private static void requireAmong(String option, List<String> given, Stream<String> offered) {
    List<String> known = offered.distinct().toList();
    for (String name : given) {
      if (!known.contains(name)) {
        throw new BadInputException(
            "%s %s is none of %s".formatted(option, name, String.join(", ", known)));
      }
    }
  }

  private Results results(Suite suite, List<MeasuredResult> measured) {
    List<PublishedResult> quoted =
        measured.stream()
            .map(MeasuredResult::task)
            .distinct()
            .flatMap(task -> PublishedResult.on(task).stream())
            .toList();
    return new Results(Machine.describe(), settings(), suite.caveats(), measured, quoted);
  }

  private String settings() {
    return "Preset " + presetName() + steps.map(n -> ", but with " + n + " steps").orElse("");
  }

  private String presetName() {
    return preset.name().toLowerCase(Locale.ROOT);
  }

  private static void save(Results results, Path file) {
    try {
      AtomicWrite.replace(file, (Text.json(results) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }
}
