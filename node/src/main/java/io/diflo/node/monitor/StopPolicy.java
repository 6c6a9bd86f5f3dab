package io.diflo.node.monitor;

import io.diflo.model.signal.Tick;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * Decides when the robot stops and when it may go on. Events go in and a verdict comes out: it has
 * no clock, thread or file, and the live node, a replay and an embedded {@link Monitor} all run it.
 *
 * <p>The robot may move only while all of these hold:
 *
 * <ol>
 *   <li><b>No recent fault.</b> The start, silent, invalid or late input, a clock jump and a
 *       failure each stop the robot until a risk has been computed from sound ticks alone.
 *   <li><b>No latch.</b> A risk above 1, whatever else is wrong, and a failure latch the stop until
 *       a {@linkplain #reset reset}. An {@linkplain #requestOverride override} lifts an
 *       extrapolation for a limited time. Under {@link Limits#latchInputFaults}, every other stop
 *       after the first all-clear latches too.
 *   <li><b>A fresh verdict.</b> An all-clear expires into an {@linkplain #overrun overrun}.
 * </ol>
 *
 * <p>A node that ends announces {@code shutdown} last. Times named {@code steadyNanos} are on any
 * one clock that never jumps.
 */
public final class StopPolicy {
  /** Where no person resets a latch, the risk must stay low for this long before it is released. */
  public static final double CALM_SECONDS = 1;

  /**
   * The limits that the user sets.
   *
   * @param maxVerdictAge how old an all-clear may be before it becomes an {@code overrun}
   * @param maxInputDelay how late, or early, a message's stamp may be; zero for no limit
   * @param overrideSpan how long an override lasts; zero if there may be none
   * @param latchInputFaults whether bad input and an overrun also wait for a reset
   * @param shadow whether no robot obeys the verdicts, so that a latch may release itself
   */
  public record Limits(
      Duration maxVerdictAge,
      Duration maxInputDelay,
      Duration overrideSpan,
      boolean latchInputFaults,
      boolean shadow) {
    public static final Limits DEFAULT =
        new Limits(Duration.ofMillis(100), Duration.ofMillis(500), Duration.ZERO);

    /** For a robot that obeys, and that goes on by itself after bad input. */
    public Limits(Duration maxVerdictAge, Duration maxInputDelay, Duration overrideSpan) {
      this(maxVerdictAge, maxInputDelay, overrideSpan, false, false);
    }

    public Limits withMaxInputDelay(Duration delay) {
      return new Limits(maxVerdictAge, delay, overrideSpan, latchInputFaults, shadow);
    }
  }

  /**
   * How many sound ticks in a row the detector needs.
   *
   * @param toFirstRisk until a sudden fault would show in the risk
   * @param toComplete until any lasting fault would
   * @param toCalm with a low risk, until a latch in shadow mode releases itself
   */
  record EvidenceTicks(int toFirstRisk, int toComplete, int toCalm) {}

  private static final Stop TOO_SOON =
      new Stop(
          Reason.WARMING_UP,
          "too soon after a start or a gap to tell that the cause has gone; try again");

  private final Limits limits;
  private final EvidenceTicks evidence;
  private final OperatorRequests resets = new OperatorRequests();
  private final OperatorRequests overrides = new OperatorRequests();

  private Optional<Stop> fault =
      Optional.of(new Stop(Reason.WARMING_UP, "waiting for a first history"));
  private int ticksUntilClear;
  private int ticksUntilReset;
  private int ticksUntilCalm;
  private boolean warmedUp;

  /** Present while the newest risk is above 1. */
  private Optional<Stop> extrapolation = Optional.empty();

  private Optional<Stop> latch;
  private boolean latchAnnounced = true;

  private boolean overriding;
  private OptionalLong overrideGrantedNanos = OptionalLong.empty();
  private Optional<String> refusedReset = Optional.empty();
  private Optional<String> refusedOverride = Optional.empty();

  /** Starts stopped. {@code latch} is a stop that an earlier run left behind. */
  StopPolicy(Limits limits, EvidenceTicks evidence, Optional<Stop> latch) {
    this.limits = limits;
    this.evidence = evidence;
    this.latch = latch;
    ticksUntilClear = evidence.toFirstRisk();
    ticksUntilReset = latch.isPresent() ? evidence.toComplete() : 0;
  }

  // The verdict

  /** What holds the robot, or would without an override. Empty for the all-clear. */
  Optional<Stop> stop() {
    return latch.or(() -> fault);
  }

  SafetyVerdict verdict(long steadyNanos) {
    long leftNanos = overriding ? limits.overrideSpan().toNanos() - sinceOverride(steadyNanos) : 0;
    boolean stopped = stop().isPresent();
    return new SafetyVerdict(
        stop(),
        Duration.ofNanos(Math.max(0, leftNanos)),
        refusedReset.filter(why -> stopped),
        refusedOverride.filter(why -> stopped));
  }

  /**
   * The stop that replaces an all-clear, overridden or not, once it is {@code ageNanos} old. It has
   * no state, so that another thread can apply it while the policy's own thread hangs.
   */
  public static Optional<Stop> overrun(Limits limits, long ageNanos) {
    Duration maxAge = limits.maxVerdictAge();
    if (ageNanos < maxAge.toNanos()) {
      return Optional.empty();
    }
    var stop =
        new Stop(Reason.OVERRUN, "the last verdict is over " + maxAge.toMillis() + " ms old");
    return Optional.of(limits.latchInputFaults() ? stop.asLatched() : stop);
  }

  /**
   * Whether a stamp's delay, negative if it is early, is an input fault. An early stamp is one
   * because its lead would hide as much lateness. A slow sensor may be as late as its timeout.
   */
  boolean isOutOfStep(long delayNanos, long timeoutNanos) {
    long limitNanos = limits.maxInputDelay().toNanos();
    return limitNanos > 0 && Math.abs(delayNanos) > Math.max(limitNanos, timeoutNanos);
  }

  // Evidence and faults

  /** A tick has passed. It has no risk while the detector's history fills. */
  void tick(OptionalDouble risk, Supplier<String> detailIfAboveOne) {
    ticksUntilClear = Math.max(0, ticksUntilClear - 1);
    ticksUntilReset = Math.max(0, ticksUntilReset - 1);
    if (risk.isEmpty()) {
      return;
    }
    extrapolation =
        risk.getAsDouble() <= 1
            ? Optional.empty()
            : Optional.of(new Stop(Reason.EXTRAPOLATION, detailIfAboveOne.get()));
    // It takes the latch from an input fault, or no override could get the robot back.
    if (latch.filter(stop -> stop.reason().latches()).isEmpty()) {
      extrapolation.ifPresent(this::setLatch);
    }
    if (ticksUntilClear == 0) {
      fault = Optional.empty();
      warmedUp = true;
    }
    ticksUntilCalm =
        extrapolation.isPresent() ? evidence.toCalm() : Math.max(0, ticksUntilCalm - 1);
    if (limits.shadow() && ticksUntilCalm == 0) {
      reset();
    }
  }

  void inputFault(Tick.Cause cause, String detail) {
    // Topics never all start at once, so silence is no fault until the first risk.
    boolean warmingUp = fault.filter(stop -> stop.reason() == Reason.WARMING_UP).isPresent();
    Reason reason =
        switch (cause) {
          case STALE -> warmingUp ? Reason.WARMING_UP : Reason.STALE_INPUT;
          case INVALID -> Reason.INVALID_INPUT;
          case CLOCK -> Reason.CLOCK;
        };
    Stop stop = new Stop(reason, detail);
    setFault(stop);
    if (limits.latchInputFaults() && warmedUp && latch.isEmpty()) {
      setLatch(stop.asLatched());
    }
  }

  /** Takes over an {@link #overrun} that is latched. Any other has ended by now. */
  void overran(Stop overrun) {
    if (overrun.latched()) {
      overriding = false;
      if (latch.isEmpty()) {
        setLatch(overrun);
      }
    }
  }

  /** The model or the node has failed. */
  void failure(String detail) {
    Stop failure = new Stop(Reason.INTERNAL_ERROR, detail);
    setFault(failure);
    // It takes the latch from any other stop, or an override would lift the failure too.
    if (latch.filter(stop -> stop.reason() == Reason.INTERNAL_ERROR).isEmpty()) {
      setLatch(failure);
    }
  }

  /** Adds the blame to a latched extrapolation. No decision depends on it. */
  void blame(List<String> channels) {
    if (isExtrapolationLatched()) {
      latch = latch.map(stop -> new Stop(stop.reason(), stop.detail(), channels));
    }
  }

  private void setFault(Stop stop) {
    fault = Optional.of(stop);
    overriding = false;
    ticksUntilClear = evidence.toFirstRisk();
    if (stop.reason() != Reason.WARMING_UP || latch.isPresent()) {
      ticksUntilReset = evidence.toComplete();
    }
  }

  private void setLatch(Stop stop) {
    latch = Optional.of(stop);
    latchAnnounced = false;
    ticksUntilCalm = evidence.toCalm();
  }

  boolean isExtrapolationLatched() {
    return latch.filter(stop -> stop.reason() == Reason.EXTRAPOLATION).isPresent();
  }

  // The operator

  /** The present verdict has gone out, so later requests can be answers to it. */
  void markAnnounced() {
    if (!latchAnnounced) {
      resets.markNewStop();
      overrides.markNewStop();
    }
    latchAnnounced = true;
    if (stop().isEmpty()) {
      refusedReset = Optional.empty();
      refusedOverride = Optional.empty();
    }
  }

  /** Releases the latch if complete evidence shows no cause to stop. Otherwise returns why not. */
  Optional<Stop> reset() {
    Optional<Stop> obstacle = resetObstacle();
    if (obstacle.isEmpty()) {
      latch = Optional.empty();
      overriding = false;
    }
    return obstacle;
  }

  private Optional<Stop> resetObstacle() {
    return fault
        .or(() -> extrapolation)
        .or(() -> Optional.of(TOO_SOON).filter(stop -> latch.isPresent() && ticksUntilReset > 0));
  }

  /** A reset by message. It counts only as a deliberate act, and a refused one is forgotten. */
  void requestReset(long steadyNanos) {
    Optional<String> notDeliberate = whyNotDeliberate(resets, steadyNanos);
    refusedReset = resetObstacle().map(Stop::toString).or(() -> notDeliberate);
    if (refusedReset.isEmpty()) {
      reset();
    }
  }

  /**
   * Lifts an extrapolation for the override's span, as a deliberate act. Any fault ends the
   * override. It cannot be extended, and the stop then holds for as long as it was lifted.
   */
  void requestOverride(long steadyNanos) {
    Optional<String> notDeliberate = whyNotDeliberate(overrides, steadyNanos);
    refusedOverride = overrideObstacle(steadyNanos).or(() -> notDeliberate);
    if (refusedOverride.isEmpty()) {
      overriding = true;
      overrideGrantedNanos = OptionalLong.of(steadyNanos);
    }
  }

  private Optional<String> overrideObstacle(long steadyNanos) {
    if (limits.overrideSpan().isZero()) {
      return Optional.of("override_seconds is 0");
    }
    if (!isExtrapolationLatched() || fault.isPresent()) {
      return Optional.of(
          "only an extrapolation stop can be lifted, and only while nothing else is wrong");
    }
    if (sinceOverride(steadyNanos) < 2 * limits.overrideSpan().toNanos()) {
      return Optional.of("after an override, the stop holds for override_seconds");
    }
    return Optional.empty();
  }

  /** A deliberate request follows the stop's announcement, and is not one of a repeating series. */
  private Optional<String> whyNotDeliberate(OperatorRequests requests, long steadyNanos) {
    Optional<String> repetition = requests.add(steadyNanos);
    return latchAnnounced ? repetition : Optional.of("it was sent before this stop began");
  }

  private long sinceOverride(long steadyNanos) {
    return overrideGrantedNanos.isEmpty()
        ? Long.MAX_VALUE
        : steadyNanos - overrideGrantedNanos.getAsLong();
  }
}
