package io.diflo.paper.digits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.Fixtures;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.image.Image;
import io.diflo.paper.image.ImageFolder;
import io.diflo.paper.image.LabelledImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StyleTransferDataTest {
  private static final Path SVHN = Fixtures.FILES.resolve("svhn");

  @TempDir Path folder;

  @Test
  void readsSvhnWithItsAxesAndItsTenForZero() {
    List<LabelledImage> digits = SvhnFile.read(SVHN.resolve("test_32x32.mat"));
    assertThat(digits.stream().map(LabelledImage::label))
        .containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 0);
    assertThat(digits.get(7).image().get().sample(5, 30, 2))
        .isCloseTo((4 * 30 + 5 + 40 * 2 + 7) / 127.5 - 1, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 200, 900})
  void anSvhnFileThatIsCutShortIsRefused(int length) throws IOException {
    Path file =
        Files.write(
            folder.resolve("cut.mat"),
            Arrays.copyOf(Files.readAllBytes(SVHN.resolve("test_32x32.mat")), length));
    assertThatThrownBy(() -> SvhnFile.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cut.mat");
  }

  @Test
  void thePublishedTestSetIsSplitOnlyIfItIsAllThereIs() throws IOException {
    StyleTransferData alone =
        StyleTransferData.read(Fixtures.idx(folder, "t10k", 200), Optional.of(SVHN));
    StyleTransferData both =
        StyleTransferData.read(Fixtures.idx(folder, "train", 300), Optional.of(SVHN));

    assertThat(
            Stream.of(alone, both)
                .map(
                    t ->
                        List.of(
                            t.training().all().size(),
                            t.calibration().size(),
                            t.test().all().size())))
        .containsExactly(List.of(140, 20, 40), List.of(270, 30, 200));
    assertThat(alone.pairs(8).identity()).isNotEqualTo(both.pairs(8).identity());
  }

  @Test
  void calibrationAndTestEachGetDigitsFromBothHeldOutParts() throws IOException {
    var inOrder = StyleTransferData.read(Fixtures.idx(folder, "t10k", 1_000), Optional.of(SVHN));
    StyleTransferData mixed = inOrder.exchangeable(80);

    assertThat(mixed.calibration()).doesNotContainAnyElementsOf(mixed.test().all());
    assertThat(List.of(mixed.calibration(), mixed.test().all()))
        .allSatisfy(
            part ->
                assertThat(part)
                    .hasSize(80)
                    .containsAnyElementsOf(inOrder.calibration())
                    .containsAnyElementsOf(inOrder.test().all())
                    .doesNotContainAnyElementsOf(inOrder.training().all()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void outliersAreInvertedOnlyOnRequest(boolean invert) {
    new ImageFolder(folder).write(List.of(Image.grey(1, (x, y) -> 1)));
    var sources =
        new DigitsSuite.Sources(folder, Optional.empty(), Map.of(), Optional.of(folder), invert);
    assertThat(sources.readOutliers(1).orElseThrow().get(0)[0])
        .isCloseTo(invert ? -1 : 1, within(1e-6f));
  }

  @Test
  void aTargetShowsItsConditionsDigit() throws IOException {
    List<Pair> pairs =
        StyleTransferData.read(Fixtures.idx(folder, "t10k", 200), Optional.of(SVHN))
            .testPairs(32, 50);
    for (Pair pair : pairs) {
      // In both fixtures an image's first level is its number.
      long digit = Math.round((pair.condition()[0] + 1) * 127.5) % 10;
      assertThat((Math.round((pair.target()[0] + 1) * 127.5) + 1) % 10).isEqualTo(digit);
    }
  }
}
