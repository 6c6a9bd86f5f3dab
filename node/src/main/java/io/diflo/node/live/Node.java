package io.diflo.node.live;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Moment;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.arguments.Names;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.audit.ShadowCountsFile;
import io.diflo.node.live.Topics.Topic;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import io.diflo.node.output.Output;
import io.diflo.node.output.OutputMessages;
import io.diflo.node.ros.InputQos;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ROS 2 node: a {@link Monitor} between subscriptions and publishers. The thread that calls
 * {@link #run} receives, scores and publishes; a {@link Watchdog} stops the robot if that thread is
 * late.
 */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration FLUSH_TIMEOUT = Duration.ofMillis(500);

  /**
   * How a node is set up.
   *
   * @param domainId of its transport; with the node's name, it tells one robot's latch from another
   */
  public record Settings(Names names, Parameters parameters, int domainId) {
    /** The node {@code /diflo} as it runs with no arguments. */
    public static Settings defaults(Path stateFolder, int domainId) {
      return new Settings(Names.DEFAULT, Parameters.defaults(stateFolder, Device.AUTO), domainId);
    }

    /** The node's full name, such as {@code /diflo}. */
    public String name() {
      return names.fullName();
    }

    /** The folder of this node's event log and bags, beside its latch. */
    public Path recordsFolder() {
      return parameters.stateFolder().toAbsolutePath().resolve(LatchFile.nameOf(domainId, name()));
    }
  }

  /** Hears each verdict just after the robot, on a thread that it must not block. */
  @FunctionalInterface
  public interface Listener {
    void accept(Assessment verdict);

    /** If not, a verdict has a horizon only while a topic's subscriber wants one. */
    default boolean readsPredictions() {
      return false;
    }
  }

  private final Model model;
  private final Transport transport;
  private final Parameters parameters;
  private final Listener listener;
  private final Clocks clocks;
  private final RosClock rosClock;
  private final Topics topics;
  private final Optional<LatchFile> latchFile;
  private final Optional<Stop> earlierLatch;

  private final Publishers publishers;
  private final Optional<CommandGate> gate;
  private final Optional<GateCheck> gateCheck;
  private final Diagnostics diagnostics;
  private final SlowDown slowDown;
  private final VerdictLog log;
  private final Transitions transitions;
  private final AuditTrail trail;
  private final Summaries summaries;

  /** From the monitor's thread to whichever announces next. */
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();

  private final ServiceCalls calls = new ServiceCalls();
  private final Watchdog watchdog;

  /**
   * Takes the stop over from {@code startup}, and says why it holds. It need not wait for
   * TensorFlow.
   *
   * @throws io.diflo.msgs.error.BadInputException if topics collide, or the latch cannot be read
   */
  public Node(Model model, StartupStop startup, Listener listener) {
    this(model, startup, listener, Clocks.SYSTEM);
  }

  Node(Model model, StartupStop startup, Listener listener, Clocks clocks) {
    Settings settings = startup.settings();
    this.model = model;
    transport = startup.transport();
    this.listener = listener;
    this.clocks = clocks;
    parameters = settings.parameters();
    rosClock = new RosClock(clocks, parameters.useSimTime());
    topics = new Topics(settings.names(), model.layout().inputs(), parameters);
    latchFile = startup.latchFile();
    earlierLatch = latchFile.flatMap(LatchFile::restore);
    slowDown = new SlowDown(parameters.cautionSpeed());
    gate = topics.commands().map(commands -> new CommandGate(transport, commands, rosClock));
    gateCheck = gate.map(commands -> checkOf(commands, settings.names()));
    Topic diagnosed = topics.diagnostics();
    diagnostics =
        new Diagnostics(
            transport.publisher(diagnosed.name(), diagnosed.type(), Qos.RELIABLE),
            settings.name(),
            rosClock,
            parameters.shadow());
    if (!parameters.shadow()) {
      // Early, so that a request left on a latched publisher arrives while it can only be refused.
      subscribe(topics.reset(), Qos.RELIABLE);
      subscribe(topics.override(), Qos.RELIABLE);
    }
    transport.services().ifPresent(services -> calls.offer(services, topics, parameters));

    Stop stop = earlierLatch.orElse(new Stop(Reason.WARMING_UP, "loading the model"));
    log = new VerdictLog(parameters.shadow());
    transitions = new Transitions(stop);
    trail = new AuditTrail(model, settings, clocks, rosClock, stop);
    Optional<ShadowCountsFile> shadowCounts =
        parameters.shadow()
            ? Optional.of(new ShadowCountsFile(settings.recordsFolder(), model))
            : Optional.empty();
    summaries = new Summaries(shadowCounts, clocks.steadyNanos());
    LOG.info("The event log and the black box are in {}", settings.recordsFolder());

    publishers = new Publishers(startup, topics, new OutputMessages(model));
    var tick = new Assessment(new Moment(0, 0), Optional.of(stop), Optional.empty());
    var first =
        new Announcement(
            SafetyVerdict.of(tick.stop()), tick, Optional.empty(), clocks.steadyNanos(), true);
    watchdog = new Watchdog(first, parameters.limits(), clocks, this::announce);
  }

  /**
   * Watches the robot until the thread is interrupted or the node is closed. Whatever this throws
   * has first latched an {@code internal_error} stop.
   */
  public void run(Forecaster field) {
    var forecaster =
        new PredictionOnDemand(
            field, () -> listener.readsPredictions() || publishers.isPredictionWanted());
    forecaster.warmUp(model.layout().features());
    Monitor monitor =
        new Monitor(model, forecaster, topics.feeds(), earlierLatch, parameters.limits());
    var inputs = new InputGuard(monitor, topics, rosClock, trail::recordInput);
    var loop = new MonitorLoop(monitor, inputs, latchFile, topics, watchdog::submit, this::answer);
    try (SilenceLog silence = new SilenceLog(transport, topics)) {
      for (Topic topic : topics.streams()) {
        InputQos.of(topic.name(), topics.feeds()).forEach(qos -> subscribe(topic, qos));
      }
      LOG.info("Listening to {}", topics.streams().stream().map(Topic::name).toList());
      gateCheck.ifPresent(GateCheck::start);
      long lastNanos = clocks.steadyNanos();
      while (!Thread.currentThread().isInterrupted() && watchdog.isWatching()) {
        List<Delivery> deliveries = transport.receive(POLL);
        long nowNanos = clocks.steadyNanos();
        // Commands that queued up while this thread stood still are no longer meant.
        if (watchdog.overrunSince(lastNanos).isEmpty()) {
          gate.flatMap(commands -> commands.offer(deliveries))
              .ifPresent(defect -> monitor.flagInvalid(rosClock.nowNanos(), defect));
        }
        lastNanos = nowNanos;
        watchdog.latchedOverrun().ifPresent(monitor::flagOverrun);
        List<Assessment> ticks = loop.turn(calls.addTo(deliveries, nowNanos), nowNanos);
        for (int i = 0; i < ticks.size(); i++) {
          Assessment tick = ticks.get(i);
          Optional<Stop> verdict = tick.stop().or(() -> watchdog.overrunSince(nowNanos));
          publishers.publishReading(
              tick.with(verdict), monitor.stop().isPresent(), i == ticks.size() - 1);
        }
        silence.note(deliveries);
      }
    } catch (RuntimeException | Error e) {
      loop.fail(e, clocks.steadyNanos());
      throw e;
    }
  }

  /** Keeps a message that the model does not read in the black box. Any thread may call it. */
  public void record(Delivery further) {
    trail.recordFurther(further);
  }

  private void answer(Answer answer) {
    answers.add(answer);
    calls.note(answer);
  }

  private GateCheck checkOf(CommandGate commands, Names names) {
    Topic out = topics.commands().orElseThrow().out();
    boolean isInBlackBox =
        parameters.blackBoxTopics().stream().map(names::topic).anyMatch(out.name()::equals);
    return new GateCheck(transport, out, commands.output(), isInBlackBox);
  }

  private void subscribe(Topic topic, Qos qos) {
    transport.subscribe(topic.name(), topic.type(), qos);
  }

  /** Runs under the watchdog's lock. The stop goes out before the messages that explain it. */
  private void announce(Announcement announcement) {
    long nowNanos = clocks.steadyNanos();
    double speedShare = slowDown.follow(announcement.caution(), nowNanos);
    gate.ifPresent(
        announcement.stop().isPresent()
            ? CommandGate::shut
            : commands -> commands.open(speedShare));
    Message status = publishers.publishVerdict(announcement);
    listener.accept(announcement.assessment());
    diagnostics.follow(announcement, status, gateCheck.flatMap(GateCheck::fault), nowNanos);
    for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
      log.note(answer);
      trail.note(answer);
      summaries.count(answer);
    }
    log.note(announcement, nowNanos);
    Transitions.Change change = transitions.follow(announcement);
    trail.note(announcement, change, status);
    summaries.count(announcement, change, nowNanos);
    summaries
        .ifDue(status, trail.lastBag())
        .ifPresent(due -> publishers.publish(Output.SUMMARY, due));
  }

  /**
   * Leaves subscribers with a {@code shutdown} stop. The startup stop and the transport stay open.
   */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    watchdog.close();
    gateCheck.ifPresent(GateCheck::close);
    gate.ifPresent(commands -> commands.output().flush(FLUSH_TIMEOUT));
    publishers.flushVerdict(FLUSH_TIMEOUT);
    trail.close();
    summaries.close();
    log.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
