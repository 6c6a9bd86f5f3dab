package io.diflo.model.horizon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShrinkageTest {
  @Test
  void findsEachChannelsTrueSharesAndKeepsThemBetweenNoneAndAll() {
    var random = new Random(1);
    List<Shrinkage.Outcome> outcomes = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      float a = (float) random.nextGaussian();
      float b = (float) (0.5 * a + random.nextGaussian());
      float noise = (float) (0.2 * random.nextGaussian());
      float[] actual = {0.8f * a + 0.3f * b + noise, noise, 5 * a + 5 * b};
      outcomes.add(new Shrinkage.Outcome(new float[] {a, a, a}, new float[] {b, b, b}, actual));
    }

    Shrinkage trust = Shrinkage.fit(outcomes, 3);

    assertThat(trust.linear()).containsExactly(new float[] {0.8f, 0, 1}, within(0.02f));
    assertThat(trust.flow()).containsExactly(new float[] {0.3f, 0, 1}, within(0.02f));
  }
}
