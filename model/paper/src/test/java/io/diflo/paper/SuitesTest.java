package io.diflo.paper;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import io.diflo.paper.digits.DigitsSuite;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.PublishedResult;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageFolder;
import io.diflo.paper.image.ImageSet;
import io.diflo.paper.spiral.SpiralSuite;
import io.diflo.paper.weather.WeatherSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SuitesTest {
  @TempDir Path folder;

  private List<TableRow> rows(Budget.Preset preset) throws IOException {
    var trainer = new CheckpointedTrainer(folder, Device.CPU);
    var budget = new Budget(preset, Optional.empty());
    Path idx = Fixtures.idx(folder, "t10k", 200);
    new ImageFolder(folder.resolve("outliers")).write(List.of(Image.grey(4, (x, y) -> 0)));
    var sources =
        new DigitsSuite.Sources(
            idx,
            Optional.of(Fixtures.FILES.resolve("svhn")),
            Map.of(ImageSet.KMNIST, idx),
            Optional.of(folder.resolve("outliers")));
    return Stream.of(
            new SpiralSuite(trainer, budget, folder),
            new WeatherSuite(
                trainer, budget, folder, List.of(Fixtures.FILES.resolve("era5.nc")), Map.of()),
            new DigitsSuite(trainer, budget, folder, sources))
        .flatMap(suite -> suite.tables().stream())
        .flatMap(table -> table.rows().stream())
        .toList();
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
