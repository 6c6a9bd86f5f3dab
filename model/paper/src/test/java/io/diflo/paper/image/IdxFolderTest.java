package io.diflo.paper.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class IdxFolderTest {
  @TempDir Path folder;

  private void assertRefused(String reason) {
    assertThatThrownBy(() -> new IdxFolder(folder).test())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void readsZippedAndPlainFiles() throws IOException {
    var idx = new IdxFolder(Fixtures.idx(folder, "t10k", 251));
    LabelledImage last = idx.test().get(250);

    assertThat(idx.training()).isEmpty();
    assertThat(idx.test().get(13).label()).isEqualTo(3);
    assertThat(last.image().get().width()).isEqualTo(3);
    assertThat(last.image().get().values()[5]).isEqualTo(1);
    assertThat(idx.test().get(0).image().get().values()[0]).isEqualTo(-1);
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    assertRefused("has no t10k-labels");
    Fixtures.idx(folder, "t10k", 20);
    Path labels = folder.resolve("t10k-labels.idx1-ubyte");
    byte[] whole = Files.readAllBytes(labels);
    Files.write(labels, Arrays.copyOf(whole, 12));
    assertRefused("cut short");
    Files.write(labels, ByteBuffer.wrap(whole).putInt(4, 19).array());
    assertRefused("one image for each label");
    Files.write(labels, ByteBuffer.wrap(whole).putInt(4, -1).array());
    assertRefused("the limit is");
    Files.writeString(labels, "<html>Not found</html>");
    assertRefused("is not the IDX file");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
  void readsMnist() {
    List<LabelledImage> test = new IdxFolder(Path.of(System.getenv("DIFLO_DATA"), "mnist")).test();
    assertThat(test).hasSize(10_000);
    assertThat(test.stream().limit(5).map(LabelledImage::label)).containsExactly(7, 2, 1, 0, 4);
  }
}
