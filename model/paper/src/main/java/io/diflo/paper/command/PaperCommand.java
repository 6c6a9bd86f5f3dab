package io.diflo.paper.command;

import io.diflo.console.DeviceOption;
import io.diflo.console.Machine;
import io.diflo.console.PrintingCommand;
import io.diflo.console.Text;
import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.Examiner;
import io.diflo.paper.experiment.Figure;
import io.diflo.paper.experiment.Lab;
import io.diflo.paper.experiment.Quote;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.Table;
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

/** What the commands for the paper's three experiments share: all but their data. */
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
      List<Figure> results,
      List<Quote> quoted) {}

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

  /** The experiment, with its data read. Its pictures go to {@code folder}. */
  protected abstract Suite suite(Lab lab, Budget budget, Path folder);

  @Override
  public final Integer call() {
    if (seeds.filter(n -> n < 1 || n > MAX_SEEDS).isPresent()
        || steps.filter(n -> n < 1).isPresent()) {
      throw new BadInputException("--seeds must be 1 to " + MAX_SEEDS + ", and --steps at least 1");
    }
    Path folder = out.orElse(Path.of("diflo-bench", spec().name() + "-" + presetName()));
    Examiner examiner = new Examiner(device.get());
    Lab lab = new Lab(folder.resolve("checkpoints"), device.get());
    Suite suite = suite(lab, new Budget(preset, steps), folder);
    List<Table> chosen = chosen(suite.tables());
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException("cannot make the folder " + folder + ": " + e, e);
    }
    List<Figure> all = new ArrayList<>();
    for (Table table : chosen) {
      Results results = results(suite, examiner.measure(table.rows(), seeds.orElse(table.seeds())));
      save(results, folder.resolve("table-" + table.name() + ".json"));
      all.addAll(results.results());
      if (!json) {
        print(
            "Table %s: %s\n\n%s\n"
                .formatted(
                    table.name(),
                    table.title(),
                    PaperTables.of(results.results(), results.quoted())));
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

  private List<Table> chosen(List<Table> offered) {
    requireAmong(
        "--table", tables, Stream.concat(offered.stream().map(Table::name), Stream.of("all")));
    List<Table> named =
        tables.isEmpty()
            ? offered.subList(0, 1)
            : offered.stream()
                .filter(table -> tables.contains("all") || tables.contains(table.name()))
                .toList();
    requireAmong(
        "--task", tasks, named.stream().flatMap(table -> table.rows().stream()).map(Row::task));
    List<Table> onTask = narrowed(named, tasks, Row::task);
    requireAmong(
        "--method",
        methods,
        onTask.stream().flatMap(table -> table.rows().stream()).map(Row::method));
    return narrowed(onTask, methods, Row::method);
  }

  private static List<Table> narrowed(
      List<Table> tables, List<String> names, Function<Row, String> name) {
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

  private Results results(Suite suite, List<Figure> figures) {
    List<Quote> quoted =
        figures.stream()
            .map(Figure::task)
            .distinct()
            .flatMap(task -> Quote.on(task).stream())
            .toList();
    return new Results(Machine.describe(), settings(), suite.caveats(), figures, quoted);
  }

  private String settings() {
    return "Preset " + presetName() + steps.map(n -> ", but with " + n + " steps").orElse("");
  }

  private String presetName() {
    return preset.name().toLowerCase(Locale.ROOT);
  }

  private static void save(Results results, Path file) {
    try {
      Files.writeString(file, Text.json(results) + "\n");
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }
}
