package io.diflo.paper.weather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.Fixtures;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.TestSet;
import io.diflo.paper.image.Image;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeatherDataTest {
  private static final long NEW_YEAR_2020 = 1_577_836_800;

  private static Era5 read(String... names) {
    return Era5.read(Stream.of(names).map(Fixtures.FILES::resolve).toList(), 16);
  }

  @ParameterizedTest
  @CsvSource({"era5.nc, 299", "era5-packed.nc, 1"})
  void readsTodaysLayoutAndThePackedOne(String name, int lastHour) {
    Era5 era5 = read(name);
    assertThat(era5.area().isGlobal()).isTrue();
    assertThat(era5.kelvins().lastKey()).isEqualTo(NEW_YEAR_2020 + 3600L * lastHour);
    assertThat(era5.kelvins().lastEntry().getValue())
        .isEqualTo(Image.grey(16, (x, y) -> 250 + lastHour % 24 + 2 * y + x / 4).values());
  }

  @ParameterizedTest
  @CsvSource({
    "era5-netcdf3.nc, nccopy",
    "make.py, not a whole NetCDF-4 file",
    "era5-land.nc, era5-land.nc has gaps",
    "era5-region.nc, covers another area",
    "absent.nc, there is no file"
  })
  void namesWhatIsWrongWithAFile(String name, String reason) {
    assertThatThrownBy(() -> read("era5.nc", name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void pairsAreSixHoursApartAndNoMapServesTwoParts() {
    NavigableMap<Long, float[]> maps = new TreeMap<>();
    IntStream.range(0, 301)
        .filter(hour -> hour != 100)
        .forEach(hour -> maps.put(3600L * hour, new float[] {hour}));
    ForecastData split = ForecastData.of(maps);

    assertThat(split.training())
        .hasSize(203)
        .allSatisfy(
            pair ->
                assertThat(pair.target()[0] - pair.condition()[0])
                    .isCloseTo(12 / 210f, within(1e-5f)));
    assertThat(split.training().get(202).target()[0]).isEqualTo(1);
    assertThat(split.calibration().get(0).condition()[0]).isGreaterThan(1);
    assertThat(split.test().get(0).condition()[0])
        .isGreaterThan(split.calibration().get(23).target()[0]);
    assertThatThrownBy(() -> ForecastData.of(maps.headMap(3600L * 200, false)))
        .hasMessageContaining("19 are needed");
  }

  @Test
  void aScoreThatDriftsKeepsItsCoverageOnlyUnderTheExchangeableSplit() {
    NavigableMap<Long, float[]> maps = new TreeMap<>();
    IntStream.range(0, 10_000)
        .forEach(hour -> maps.put(3600L * hour, Image.grey(4, (x, y) -> hour).values()));
    ForecastData inTime = ForecastData.of(maps);
    ForecastData exchangeable = inTime.exchangeable();

    assertThat(coverageOfTheFirstCell(inTime.testSet())).isZero();
    assertThat(coverageOfTheFirstCell(exchangeable.testSet())).isCloseTo(0.95, within(0.02));
    assertThat(exchangeable.training()).isEqualTo(inTime.training());
    assertThat(exchangeable.test())
        .hasSameSizeAs(inTime.test())
        .doesNotContainAnyElementsOf(exchangeable.calibration());
  }

  private static double coverageOfTheFirstCell(TestSet testSet) {
    return testSet
        .against(List.of())
        .evaluate(Problem.column(testSet.conditions(), 0))
        .get(0)
        .value();
  }

  @Test
  void aHotSpotIsASmallDiscWhereItIsUsuallyCold() {
    ForecastData split = ForecastData.of(read("era5.nc").kelvins());
    List<float[]> spotted = split.hotSpots();
    assertThat(spotted).hasSameSizeAs(split.test());
    for (int i = 0; i < spotted.size(); i++) {
      float[] with = spotted.get(i);
      float[] without = split.test().get(i).condition();
      // The fixture's top rows are its coldest.
      assertThat(IntStream.range(0, 256).filter(cell -> with[cell] != without[cell]))
          .hasSizeBetween(3, 5)
          .allMatch(cell -> with[cell] == 1 && cell < 3 * 16);
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
  void readsRealEra5() {
    Era5 era5 =
        Era5.read(List.of(Path.of(System.getenv("DIFLO_DATA"), "era5", "t2m-2019-03-uk.nc")), 64);
    assertThat(era5.area()).isEqualTo(new Era5.Area(58, 50, -10, 2));
    assertThat(era5.kelvins()).hasSize(744);
    assertThat(ForecastData.rangeOf(era5.kelvins().values().stream()).getAverage())
        .isCloseTo(280.77, within(0.05));
  }
}
