package io.diflo.node.mqtt;

import io.diflo.msgs.fleet.Score;
import io.diflo.msgs.fleet.Verdict;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/** The last messages from one robot. It counts as clear only on a live, fresh all-clear. */
final class RobotTracker {
  /** Four heartbeats may be missed. */
  private static final long TIMEOUT_MILLIS = 1000;

  /** A moment on the watcher's two clocks. */
  record Time(long steadyMillis, long unixMillis) {
    static Time now() {
      return new Time(System.nanoTime() / 1_000_000, System.currentTimeMillis());
    }
  }

  private record Heard<T>(T message, Time at) {
    Duration ageAt(Time now) {
      return Duration.ofMillis(now.steadyMillis() - at.steadyMillis());
    }

    boolean isFreshAt(Time now) {
      return ageAt(now).toMillis() <= TIMEOUT_MILLIS;
    }
  }

  private final String robot;
  private Verdict verdict = stop("absent", "it is expected, and the broker knows nothing of it");
  private long stops;
  private Optional<Heard<Verdict>> live = Optional.empty();
  private Optional<Heard<Verdict>> liveStop = Optional.empty();
  private Optional<Heard<Score>> score = Optional.empty();

  RobotTracker(String robot) {
    this.robot = robot;
  }

  /** Takes the retained verdict, which may be of any age. */
  void recall(Verdict retained) {
    verdict = retained;
  }

  void hear(Verdict news, Time now) {
    if (verdict.getState() == Verdict.State.CLEAR && news.getState() == Verdict.State.STOP) {
      stops++;
    }
    verdict = news;
    live = Optional.of(new Heard<>(news, now));
    if (news.getState() == Verdict.State.STOP) {
      liveStop = live;
    }
  }

  void hear(Score news, Time now) {
    score = Optional.of(new Heard<>(news, now));
  }

  RobotStatus statusAt(Time now) {
    Optional<Verdict> stop = stopAt(now);
    OptionalDouble risk =
        score.filter(last -> last.isFreshAt(now) && last.message().hasRisk()).stream()
            .mapToDouble(last -> last.message().getRisk())
            .findFirst();
    return new RobotStatus(
        robot,
        stop.map(Verdict::getReason),
        stop.map(RobotTracker::detailOf).orElse(""),
        stop.isEmpty() && verdict.getCaution(),
        verdict.getModelId(),
        stops,
        risk,
        live.map(last -> last.ageAt(now)));
  }

  private Optional<Verdict> stopAt(Time now) {
    if (verdict.getState() == Verdict.State.STOP) {
      return Optional.of(verdict);
    }
    boolean speaks =
        live.filter(last -> last.isFreshAt(now) && last.message().equals(verdict)).isPresent();
    if (!speaks || verdict.getState() != Verdict.State.CLEAR) {
      return Optional.of(stop("silent", "no live verdict"));
    }
    long sentMillis = verdict.getHeader().getUnixMillis();
    long arrivedMillis = live.orElseThrow().at().unixMillis();
    if (sentMillis < arrivedMillis - TIMEOUT_MILLIS
        || sentMillis > arrivedMillis + TIMEOUT_MILLIS) {
      return Optional.of(stop("late", "its all-clear is over a second old, or the clocks differ"));
    }
    // Of two nodes that share a name, one must not hide the other's stop.
    return liveStop
        .filter(last -> last.isFreshAt(now))
        .map(Heard::message)
        .filter(other -> other.getHeader().getSession() != verdict.getHeader().getSession());
  }

  static Verdict stop(String reason, String detail) {
    return Verdict.newBuilder()
        .setState(Verdict.State.STOP)
        .setReason(reason)
        .setDetail(detail)
        .build();
  }

  private static String detailOf(Verdict stop) {
    return stop.getDetail()
        + (stop.getBlameCount() == 0 ? "" : "; look at " + String.join(", ", stop.getBlameList()))
        + (stop.getLatched() ? "; waits for a reset" : "");
  }
}
