package io.diflo.paper.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import io.diflo.paper.Fixtures;
import io.diflo.paper.digits.DigitsCommand;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.PublishedResult;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageFolder;
import io.diflo.paper.spiral.SpiralCommand;
import io.diflo.paper.weather.WeatherCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

class SuitesTest {
  @TempDir Path folder;

  private List<TableRow> rows(Budget.Preset preset) throws IOException {
    var trainer = new CheckpointedTrainer(folder, Device.CPU);
    var budget = new Budget(preset, Optional.empty());
    Path idx = Fixtures.idx(folder, "t10k", 200);
    Path outliers = folder.resolve("outliers");
    new ImageFolder(outliers).write(List.of(Image.grey(4, (x, y) -> 0)));
    return Stream.of(
            parsed(new SpiralCommand()),
            parsed(
                new WeatherCommand(),
                "--era5=" + Fixtures.FILES.resolve("era5.nc"),
                "--fashion=" + idx),
            parsed(
                new DigitsCommand(),
                "--mnist=" + idx,
                "--fashion=" + idx,
                "--svhn=" + Fixtures.FILES.resolve("svhn"),
                "--outliers=" + outliers))
        .map(command -> command.suite(trainer, budget, folder))
        .flatMap(suite -> suite.tables().stream())
        .flatMap(table -> table.rows().stream())
        .toList();
  }

  private static PaperCommand parsed(PaperCommand command, String... arguments) {
    new CommandLine(command).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments);
    return command;
  }

  @ParameterizedTest
  @EnumSource(Budget.Preset.class)
  void everyRowOfThePaperIsMeasuredButHyperDm(Budget.Preset preset) throws IOException {
    List<TableRow> rows = rows(preset);
    List<String> measured = rows.stream().map(row -> row.task() + " " + row.method()).toList();
    List<String> tasks = rows.stream().map(TableRow::task).distinct().toList();

    assertThat(measured).doesNotHaveDuplicates();
    assertThat(tasks).allSatisfy(task -> assertThat(PublishedResult.on(task)).isNotEmpty());
    assertThat(
            tasks.stream()
                .flatMap(task -> PublishedResult.on(task).stream())
                .map(q -> q.task() + " " + q.method())
                .distinct())
        .filteredOn(quoted -> !measured.contains(quoted))
        .containsExactly("weather hyperdm");
  }
}
