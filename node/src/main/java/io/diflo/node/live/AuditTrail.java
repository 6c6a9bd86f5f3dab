package io.diflo.node.live;

import io.diflo.model.folder.Model;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.audit.AuditEvent;
import io.diflo.node.audit.EventLog;
import io.diflo.node.blackbox.BagFolder;
import io.diflo.node.blackbox.BlackBox;
import io.diflo.node.blackbox.BoxTime;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import io.diflo.node.output.Output;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Tells the event log and the black box what the node has announced. Neither can hold it up. Any
 * thread may record a message; the rest is called under the watchdog's lock.
 */
final class AuditTrail implements AutoCloseable {
  /** A bag has no {@code ~/safety_stop}, so playing it can never tell a robot that all is clear. */
  private static final String VERDICTS = Output.STATUS.topicOf(Output.DEFAULT_NODE);

  private static final long BLAME_PATIENCE_NANOS = Nanos.of(1);

  /** The first announcement of a stop, and when it went out. */
  private record Onset(Stop stop, Announcement announcement, BoxTime at, Instant wallTime) {}

  private final Clocks clocks;
  private final RosClock rosClock;
  private final EventLog events;
  private final Optional<BlackBox> blackBox;

  /** A bag has each input under the model's name for it, so that it replays without remapping. */
  private final Map<String, String> modelTopics = new HashMap<>();

  private final HeldInputs held;
  private final Throttle passingStops;
  private final Throttle idleRequests;
  private Optional<Onset> awaitingBlame = Optional.empty();
  private Optional<Path> lastBag = Optional.empty();
  private boolean stopIsLogged = true;
  private boolean latched;

  /** Logs the start, with the stop that the node starts with. */
  AuditTrail(Model model, Node.Settings settings, Clocks clocks, RosClock rosClock, Stop first) {
    this.clocks = clocks;
    this.rosClock = rosClock;
    for (Feed feed : model.layout().inputs().live()) {
      modelTopics.put(settings.names().topic(feed.topic().name()), feed.topic().name());
    }
    List<Feed> feeds = settings.names().feeds(model.layout().inputs());
    held = new HeldInputs(Inputs.heldTopicNames(feeds), clocks.steadyNanos());
    passingStops = new Throttle(clocks.steadyNanos());
    idleRequests = new Throttle(clocks.steadyNanos());
    latched = first.latched();
    Path folder = settings.recordsFolder();
    events = new EventLog(folder, model.id(), settings.parameters().shadow(), clocks::wallTime);
    Optional<String> latch = Optional.of(first).filter(Stop::latched).map(Stop::toString);
    events.add(new AuditEvent.Started(settings.name(), latch));
    long bagBytes = settings.parameters().blackBoxBytes();
    blackBox =
        bagBytes == 0
            ? Optional.empty()
            : Optional.of(
                new BlackBox(
                    new BagFolder(folder.resolve("stops"), bagBytes), this::now, events::add));
  }

  void recordInput(Delivery input) {
    keep(input);
    held.dueAfter(input, clocks.steadyNanos()).forEach(this::keep);
  }

  private void keep(Delivery input) {
    blackBox.ifPresent(
        box -> box.record(modelTopics.getOrDefault(input.topic(), input.topic()), input));
  }

  /** Passes over a topic that the bag has already: twice would spoil a replay. */
  void recordFurther(Delivery message) {
    String topic = message.topic();
    if (!topic.equals(VERDICTS) && !modelTopics.containsValue(topic)) {
      blackBox.ifPresent(box -> box.recordFurther(message));
    }
  }

  void note(Answer answer) {
    awaitingBlame.ifPresent(onset -> logLatch(onset, onset.stop().blame()));
    boolean granted = answer.refusal().isEmpty();
    if ((granted && latched) || idleRequests.admits(clocks.steadyNanos())) {
      events.add(new AuditEvent.Requested(answer.request().toString(), granted, answer.refusal()));
    } else {
      events.skip();
    }
  }

  /** {@code status} is {@code announcement} as on {@code ~/status}. */
  void note(Announcement announcement, Transitions.Change change, Message status) {
    blackBox.ifPresent(box -> box.record(VERDICTS, Delivery.of(VERDICTS, 0, status)));
    Optional<Stop> cause = announcement.verdict().cause();
    latched = cause.filter(Stop::latched).isPresent();
    awaitingBlame.ifPresent(onset -> logOnceBlamed(onset, cause));
    switch (change) {
      case LATCHED_STOP -> {
        awaitingBlame = Optional.of(onset(announcement));
        logOnceBlamed(awaitingBlame.get(), cause);
      }
      case PASSING_STOP -> logPassing(onset(announcement));
      case OVERRIDE_END -> events.add(new AuditEvent.OverrideEnded());
      case CLEAR -> logClear();
      case NONE -> {}
    }
  }

  /** The bag of the last latched stop. */
  Optional<Path> lastBag() {
    return lastBag;
  }

  /** An extrapolation goes out before its blame is known. */
  private void logOnceBlamed(Onset onset, Optional<Stop> present) {
    Optional<Stop> same = present.filter(stop -> Transitions.isSame(stop, onset.stop()));
    boolean mayStillCome =
        same.filter(stop -> stop.reason() == Reason.EXTRAPOLATION && stop.blame().isEmpty())
                .isPresent()
            && clocks.steadyNanos() - onset.at().steadyNanos() < BLAME_PATIENCE_NANOS;
    if (!mayStillCome) {
      logLatch(onset, same.orElse(onset.stop()).blame());
    }
  }

  private void logLatch(Onset onset, List<String> blame) {
    awaitingBlame = Optional.empty();
    lastBag =
        blackBox.flatMap(box -> box.save(onset.stop().reason(), onset.at(), onset.wallTime()));
    log(onset, blame, lastBag);
  }

  private void logPassing(Onset onset) {
    if (onset.stop().reason() == Reason.SHUTDOWN || passingStops.admits(clocks.steadyNanos())) {
      log(onset, List.of(), Optional.empty());
    } else {
      events.skip();
    }
  }

  private void log(Onset onset, List<String> blame, Optional<Path> bag) {
    stopIsLogged = true;
    Stop stop = onset.stop();
    var tick = onset.announcement().tick();
    events.add(
        new AuditEvent.Stopped(
            stop.reason().toString(),
            stop.detail(),
            blame,
            stop.latched(),
            tick.reading().map(ScoredWindow::risk).orElse(OptionalDouble.empty()),
            tick.at().stampNanos(),
            bag.map(Path::toString)),
        onset.wallTime());
  }

  private void logClear() {
    if (stopIsLogged) {
      events.add(new AuditEvent.Cleared());
    } else {
      events.skip();
    }
    stopIsLogged = false;
  }

  private Onset onset(Announcement announcement) {
    Stop stop = announcement.verdict().cause().orElseThrow();
    return new Onset(stop, announcement, now(), clocks.wallTime());
  }

  /** The ROS time that the monitor has, so that a bag's times are those that it saw. */
  private BoxTime now() {
    return new BoxTime(rosClock.lastNanos(), clocks.steadyNanos());
  }

  @Override
  public void close() {
    blackBox.ifPresent(BlackBox::close);
    events.close();
  }
}
