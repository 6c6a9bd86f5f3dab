package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.diflo.model.signal.Moment;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import io.diflo.node.monitor.StopPolicy;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An all-clear lasts 100 ms, and the clock moves only when a test moves it. */
@Timeout(30)
class WatchdogTest {
  private static final Optional<Stop> CLEAR = Optional.empty();
  private static final Optional<Stop> LOADING = Optional.of(new Stop(Reason.WARMING_UP, ""));

  private volatile long nowNanos;
  private final BlockingQueue<Announcement> announced = new LinkedBlockingQueue<>();
  private final Watchdog watchdog =
      new Watchdog(
          announcement(LOADING, true),
          StopPolicy.Limits.DEFAULT,
          new Clocks(() -> nowNanos, () -> 0),
          announced::add);

  @BeforeEach
  void earnTheAllClear() throws InterruptedException {
    assertThat(nextReason()).contains(Reason.WARMING_UP);
    watchdog.submit(announcement(CLEAR, true));
    assertThat(nextReason()).isEmpty();
  }

  @AfterEach
  void close() {
    watchdog.close();
  }

  @Test
  void anAllClearLastsFromItsLastConfirmation() throws InterruptedException {
    setMillis(40);
    watchdog.submit(announcement(CLEAR, false));

    setMillis(139);
    assertThat(nextReason()).isEmpty();
    setMillis(140);
    assertThat(nextReason()).contains(Reason.OVERRUN);
  }

  @Test
  void aConfirmationEndsAnOverrun() throws InterruptedException {
    setMillis(100);
    assertThat(nextReason()).contains(Reason.OVERRUN);

    watchdog.submit(announcement(CLEAR, false));
    assertThat(nextReason()).isEmpty();
  }

  @Test
  void announcesAStopBetweenTwoConfirmations() throws InterruptedException {
    watchdog.submit(announcement(CLEAR, false));
    watchdog.submit(announcement(Optional.of(new Stop(Reason.CLOCK, "")), false));
    watchdog.submit(announcement(CLEAR, false));

    assertThat(nextReason()).contains(Reason.CLOCK);
    assertThat(nextReason()).isEmpty();
  }

  @Test
  void nothingFollowsTheShutdown() {
    watchdog.close();
    watchdog.submit(announcement(CLEAR, true));
    assertThat(announced)
        .map(last -> last.stop().orElseThrow().reason())
        .containsExactly(Reason.SHUTDOWN);
  }

  @Test
  void aFailureOnTheMonitorsThreadEndsInAStop() throws InterruptedException {
    Consumer<Announcement> failsToClear =
        next -> {
          next.stop().orElseThrow();
          announced.add(next);
        };
    var clocks = new Clocks(() -> 0, () -> 0);
    try (var failing =
        new Watchdog(
            announcement(LOADING, true), StopPolicy.Limits.DEFAULT, clocks, failsToClear)) {
      assertThat(nextReason()).contains(Reason.WARMING_UP);

      failing.submit(announcement(CLEAR, true));

      assertThat(nextReason()).contains(Reason.INTERNAL_ERROR);
      assertThatIllegalStateException().isThrownBy(failing::isWatching);
    }
  }

  private void setMillis(long millis) {
    nowNanos = TimeUnit.MILLISECONDS.toNanos(millis);
  }

  private Optional<Reason> nextReason() throws InterruptedException {
    return announced.take().stop().map(Stop::reason);
  }

  private Announcement announcement(Optional<Stop> stop, boolean isNews) {
    var tick = new Assessment(new Moment(0, 0), stop, Optional.empty());
    return new Announcement(SafetyVerdict.of(stop), tick, Optional.empty(), nowNanos, isNews);
  }
}
