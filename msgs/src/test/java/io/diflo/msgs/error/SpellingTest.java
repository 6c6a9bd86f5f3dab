package io.diflo.msgs.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
  private static final List<String> TOPICS = List.of("/imu", "/odom", "/joint_states");

  @ParameterizedTest
  @ValueSource(strings = {"/odmo", "/ODOM", "odom", "/odometry"})
  void suggestsTheWordBehindATypoOrALongerForm(String typed) {
    assertThat(Spelling.closest(typed, TOPICS)).contains("/odom");
  }

  @Test
  void suggestsNothingWhenNothingIsNear() {
    assertThat(Spelling.closest("/scan", TOPICS)).isEmpty();
  }
}
