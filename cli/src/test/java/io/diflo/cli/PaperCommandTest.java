package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaperCommandTest {
  private static final Path FILES = Path.of("../model/paper/src/test/resources/paper");

  @TempDir Path folder;

  private Invocation bench(Object... arguments) {
    Stream<Object> common = Stream.of("--out", folder.resolve("out"), "--steps", 3, "--seeds", 1);
    return diflo(
        Stream.of(Stream.<Object>of("bench"), Arrays.stream(arguments), common)
            .flatMap(s -> s)
            .toArray());
  }

  private static List<String> cells(JsonNode figures) {
    return figures
        .valueStream()
        .map(
            f ->
                f.get("task").asText()
                    + " "
                    + f.get("method").asText()
                    + " "
                    + f.get("metric").asText())
        .toList();
  }

  /** 200 images of one pixel, in MNIST's format. */
  private Path idx() throws IOException {
    ByteBuffer labels = ByteBuffer.allocate(208).putInt(0x801).putInt(200);
    ByteBuffer images = ByteBuffer.allocate(216).putInt(0x803).putInt(200).putInt(1).putInt(1);
    for (int i = 0; i < 200; i++) {
      labels.put((byte) (i % 10));
      images.put((byte) i);
    }
    Files.write(folder.resolve("t10k-labels-idx1-ubyte"), labels.array());
    Files.write(folder.resolve("t10k-images-idx3-ubyte"), images.array());
    return folder;
  }

  @Test
  void theSpiralGivesJsonATableBesideThePapersAndPictures() throws IOException {
    JsonNode json = bench("spiral", "--task", "regression", "--json").json();
    String table = bench("spiral", "--task", "regression", "--method", "diflo").succeeded().out();

    assertThat(cells(json.get("results")))
        .contains(
            "regression diflo auroc",
            "regression fm_dot fpr",
            "regression fm_likelihood coverage",
            "regression fm_ensemble mse");
    assertThat(json.get("settings").asText()).isEqualTo("Preset quick, but with 3 steps");
    assertThat(table)
        .contains(
            String.format(Locale.ROOT, "%.4f (0.998)", json.at("/results/0/value").asDouble()),
            "- (0.594)");
    assertThat(folder.resolve("out/table-1.json")).content().contains("\"by_seed\"");
    assertThat(folder.resolve("out/regression-diflo.svg"))
        .content()
        .contains("<image", "<polyline");
  }

  @Test
  void theWeatherQuotesHyperDmAndSaysWhatItLacks() throws IOException {
    JsonNode json =
        bench(
                "weather",
                "--era5",
                FILES.resolve("era5.nc"),
                "--table",
                "2,10",
                "--method",
                "diflo,persistence,diffpath_6d",
                "--json")
            .json();

    assertThat(cells(json.get("results")))
        .contains(
            "weather diflo auroc", "weather persistence ssim", "weather_diffpath diffpath_6d auroc")
        .noneMatch(cell -> cell.contains("hyperdm"));
    assertThat(cells(json.get("quoted"))).contains("weather hyperdm psnr_db");
    assertThat(json.get("caveats").toString())
        .contains("Not measured: KMNIST")
        .doesNotContain("Stand-in");
    assertThat(folder.resolve("out/weather-diflo.svg")).exists();
  }

  @Test
  void theDigitsLabelTheirStandInAndExportImagesInPairs() throws IOException {
    String out =
        bench("digits", "--mnist", idx(), "--fashion", idx(), "--method", "diflo_transforms")
            .succeeded()
            .out();

    assertThat(out)
        .contains("Stand-in data, so no reproduction", "Not measured: FID and LPIPS", "- (4.109)");
    assertThat(folder.resolve("out/images/diflo_transforms").toFile().list())
        .hasSize(40)
        .containsExactlyInAnyOrder(folder.resolve("out/images/real").toFile().list());
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsWritten() throws IOException {
    bench("spiral", "--table", "2").refused("--table 2 is none of 1, 7, 8, cost, all");
    bench("spiral", "--method", "no_repel").refused("is none of diflo, fm_dot");
    bench("weather", "--era5", FILES.resolve("era5-packed.nc")).refused("too few maps");
    bench("digits", "--mnist", idx(), "--kmnist", idx(), "--svhn", folder)
        .refused("train_32x32.mat");
    diflo("bench", "spiral", "--seeds", 0).refused("--seeds must be");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
