package io.diflo.paper.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.experiment.Measurement;
import io.diflo.paper.experiment.NegativeMiner;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PredictionMetrics;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImageTest {
  @TempDir Path folder;

  @Test
  void shrinkingAveragesAndEnlargingInterpolates() {
    Image stripes = Image.grey(8, (x, y) -> x % 4 == 0 ? 1 : y);
    assertThat(stripes.resized(2).values())
        .containsExactly(new float[] {1.375f, 1.375f, 4.375f, 4.375f}, within(1e-6f));
    assertThat(Image.grey(2, (x, y) -> x).resized(4).values()).startsWith(0, 0.25f, 0.75f, 1);
  }

  @Test
  void writtenImagesKeepTheirColoursAndReplaceAnEarlierRunsAlone() throws IOException {
    var images = new ImageFolder(folder);
    Image black = Image.grey(1, (x, y) -> -1);
    images.write(List.of(black, black));
    Files.writeString(folder.resolve("notes.txt"), "mine");

    images.write(List.of(new Image(2, 1, 3, new float[] {1, -1, -1, 7, -1, -1})));

    BufferedImage written = ImageIO.read(folder.resolve("000000.png").toFile());
    assertThat(written.getRGB(0, 0, 2, 1, null, 0, 2)).containsExactly(0xffff0000, 0xff00ff00);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("000000.png", "notes.txt");
    assertThat(images.readGrey(1))
        .singleElement()
        .satisfies(grey -> assertThat(grey[0]).isCloseTo(-1 / 3f, within(1e-6f)));
  }

  @Test
  void aGreyFileKeepsItsLevels() throws IOException {
    var picture = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    picture.getRaster().setSample(0, 0, 0, 51);
    ImageIO.write(picture, "png", folder.resolve("grey.png").toFile());
    assertThat(new ImageFolder(folder).readGrey(1).get(0)[0]).isCloseTo(-0.6f, within(1e-6f));
  }

  @Test
  void aFolderWithoutPicturesOrWithAFalseOneIsRefused() throws IOException {
    assertThatThrownBy(() -> new ImageFolder(folder).readGrey(4))
        .hasMessageContaining("must hold 1 to");
    Files.writeString(folder.resolve("a.JPG"), "text");
    assertThatThrownBy(() -> new ImageFolder(folder).readGrey(4))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a.JPG");
  }

  @Test
  void similarityAgreesWithScikitImage() {
    float[] a = Image.grey(16, (x, y) -> Math.sin(x / 3) * Math.cos(y / 4)).values();
    float[] b =
        Image.grey(16, (x, y) -> 0.8 * Math.sin(x / 3 + 0.3) * Math.cos(y / 4) + 0.1).values();
    assertThat(
            ImageMetrics.of(List.of(a), List.of(new Pair(b, b))).stream()
                .mapToDouble(Measurement::value)
                .toArray())
        .containsExactly(new double[] {0.0389849, 0.8894120, 20.1116356}, within(1e-5));
  }

  @Test
  void everyNegativeDiffersFromItsConditionAndStaysInTheBox() {
    float[] condition = Image.grey(16, (x, y) -> Math.sin(x) * Math.cos(y)).values();
    float[] before = condition.clone();
    var random = new SplittableRandom(1);
    for (NegativeMiner miner :
        List.of(
            ImageMiners.masking(),
            ImageMiners.transforms(),
            ImageMiners.exposureTo(List.of(new float[256])))) {
      for (int i = 0; i < 50; i++) {
        float[] negative = miner.negative().apply(condition, random);
        assertThat(PredictionMetrics.squaredError(negative, condition)).isGreaterThan(0.01);
        assertThat(IntStream.range(0, 256).mapToObj(j -> negative[j]))
            .allMatch(value -> Math.abs(value) <= 1);
      }
    }
    assertThat(condition).isEqualTo(before);
  }
}
