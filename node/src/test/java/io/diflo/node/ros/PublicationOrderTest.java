package io.diflo.node.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class PublicationOrderTest {
  private static final long IMU = 1;
  private static final long ODOM = 2;
  private static final long FAST_CLOCK = 3;

  private final Queue<List<Sample<String>>> sweeps = new ArrayDeque<>();
  private final PublicationOrder<String> order =
      new PublicationOrder<>(() -> sweeps.isEmpty() ? List.of() : sweeps.remove());

  @Test
  void interleavesReadersByTheTimeOfPublication() {
    sweeps.add(List.of(sample("a", IMU, 1), sample("c", IMU, 3), sample("b", ODOM, 2)));

    assertThat(order.next()).containsExactly("a", "b", "c");
    assertThat(order.next()).isEmpty();
  }

  @Test
  void findsAnEarlierSampleThatReachedItsReaderJustAfterTheSweep() {
    sweeps.add(List.of(sample("b", ODOM, 2)));
    sweeps.add(List.of(sample("a", IMU, 1)));

    assertThat(order.next()).containsExactly("a", "b");
  }

  @Test
  void holdsBackASampleWhosePredecessorsMayStillBeUnread() {
    sweeps.add(List.of(sample("a", IMU, 1)));
    sweeps.add(List.of(sample("c", ODOM, 3)));
    sweeps.add(List.of(sample("b", IMU, 2)));

    assertThat(order.next()).containsExactly("a");
    assertThat(order.next()).containsExactly("b", "c");
  }

  @Test
  void keepsTheOrderOfOneMachineWhileAnothersClockRunsAhead() {
    sweeps.add(List.of(sample("ahead", FAST_CLOCK, 1000)));
    sweeps.add(List.of(sample("b", ODOM, 2)));
    sweeps.add(List.of(sample("a", IMU, 1)));

    assertThat(order.next()).containsExactly("a", "b", "ahead");
  }

  @Test
  void keepsAWritersOwnOrderWhenItsClockIsSetBack() {
    sweeps.add(List.of(sample("a", IMU, 100), sample("b", IMU, 5), sample("c", IMU, 6)));

    assertThat(order.next()).containsExactly("a", "b", "c");
  }

  @Test
  void returnsWhileAFloodIsStillArriving() {
    for (int i = 0; i < 100; i++) {
      sweeps.add(List.of(sample("flood", IMU, 0)));
    }

    assertThat(order.next()).isNotEmpty();
    assertThat(sweeps).isNotEmpty();
  }

  private static Sample<String> sample(String content, long writer, long publishedNanos) {
    return new Sample<>(content, writer, publishedNanos);
  }
}
