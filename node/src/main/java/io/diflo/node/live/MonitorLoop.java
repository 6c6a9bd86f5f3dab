package io.diflo.node.live;

import io.diflo.model.signal.Moment;
import io.diflo.msgs.Delivery;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.supervisor.OperatorRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One turn of the monitor's thread: messages in, and announcements out to the watchdog, with the
 * latch file kept in step.
 */
final class MonitorLoop {
  private final Monitor monitor;
  private final InputGuard inputs;
  private final Optional<LatchFile> latchFile;
  private final String resetTopic;
  private final String overrideTopic;
  private final Consumer<Announcement> watchdog;
  private final Consumer<Answer> answers;

  private Assessment latest = new Assessment(new Moment(0, 0), Optional.empty(), Optional.empty());

  /** {@code answers} hears of each request before the verdict that follows from it goes out. */
  MonitorLoop(
      Monitor monitor,
      InputGuard inputs,
      Optional<LatchFile> latchFile,
      Topics topics,
      Consumer<Announcement> watchdog,
      Consumer<Answer> answers) {
    this.monitor = monitor;
    this.latchFile = latchFile;
    this.watchdog = watchdog;
    this.answers = answers;
    this.inputs = inputs;
    resetTopic = topics.reset().name();
    overrideTopic = topics.override().name();
  }

  /** Handles all that has arrived until {@code steadyNanos}, and returns its ticks. */
  List<Assessment> turn(List<Delivery> deliveries, long steadyNanos) {
    inputs.take(deliveries, steadyNanos);
    List<Assessment> assessments = new ArrayList<>();
    List<Announcement> ticks = new ArrayList<>();
    monitor.assess(
        tick -> {
          latest = tick;
          assessments.add(tick);
          ticks.add(announcement(steadyNanos, true));
        });
    boolean requested = passRequests(deliveries, steadyNanos);
    // Before the stop is announced, so that whoever sees it and kills the node finds it again.
    writeLatch();
    // In a backlog every stop counts, but only the newest tick can say that all is clear now.
    for (int i = 0; i < ticks.size() - 1; i++) {
      if (ticks.get(i).stop().isPresent()) {
        watchdog.accept(ticks.get(i));
      }
    }
    announce(steadyNanos, requested || !ticks.isEmpty());
    if (monitor.explain()) {
      writeLatch();
      announce(steadyNanos, true);
    }
    return assessments;
  }

  /** Latches and announces an {@code internal_error}, before this thread ends. */
  void fail(Throwable cause, long steadyNanos) {
    monitor.fail("the node failed: " + cause);
    writeLatch();
    announce(steadyNanos, true);
  }

  private boolean passRequests(List<Delivery> deliveries, long steadyNanos) {
    boolean reset = false;
    boolean override = false;
    for (Delivery delivery : deliveries) {
      reset |= delivery.topic().equals(resetTopic);
      override |= delivery.topic().equals(overrideTopic);
    }
    if (reset) {
      monitor.requestReset(steadyNanos);
      answers.accept(
          new Answer(OperatorRequest.RESET, monitor.verdict(steadyNanos).refusedReset()));
    }
    if (override) {
      monitor.requestOverride(steadyNanos);
      SafetyVerdict verdict = monitor.verdict(steadyNanos);
      Optional<String> refusal =
          verdict.cause().isEmpty() ? Optional.of("there is no stop") : verdict.refusedOverride();
      answers.accept(new Answer(OperatorRequest.OVERRIDE, refusal));
    }
    return reset || override;
  }

  private Announcement announcement(long steadyNanos, boolean isNews) {
    return new Announcement(
        monitor.verdict(steadyNanos), latest, monitor.caution(), steadyNanos, isNews);
  }

  /** The stop goes out first, since the disk may take its time. */
  private void announce(long steadyNanos, boolean isNews) {
    watchdog.accept(announcement(steadyNanos, isNews));
    monitor.markAnnounced();
    try {
      if (latchFile.isPresent()) {
        latchFile.get().sync();
      }
    } catch (IOException e) {
      latchFailed(e);
    }
  }

  private void writeLatch() {
    try {
      if (latchFile.isPresent()) {
        latchFile.get().write(monitor.stop());
      }
    } catch (IOException e) {
      latchFailed(e);
    }
  }

  /** Each turn tries again, and so renews the fault: no reset succeeds until the disk works. */
  private void latchFailed(IOException e) {
    monitor.fail(
        "cannot update the latch file, so a restart may misjudge the stop: "
            + e
            + monitor.stop().map(" (%s)"::formatted).orElse(""));
  }
}
