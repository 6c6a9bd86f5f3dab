package io.diflo.node.live;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Moment;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.arguments.Names;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.live.Topics.Topic;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import io.diflo.node.output.OutputMessages;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ROS 2 node: a {@link Monitor} between subscriptions and publishers. The thread that calls
 * {@link #run} receives, scores and publishes predictions; a {@link Watchdog} publishes verdicts.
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
  }

  private final Model model;
  private final Transport transport;
  private final Parameters parameters;
  private final Consumer<Assessment> listener;
  private final Clocks clocks;
  private final RosClock rosClock;
  private final Topics topics;
  private final LatchFile latchFile;
  private final Optional<Stop> earlierLatch;

  private final Publishers publishers;
  private final Optional<CommandGate> gate;
  private final Diagnostics diagnostics;
  private final VerdictLog log = new VerdictLog();
  private final Watchdog watchdog;

  /**
   * Takes the stop over from {@code startup}, and says why it holds. It need not wait for
   * TensorFlow.
   *
   * @param listener hears each verdict just after the robot, on a thread that it must not block
   * @throws io.diflo.msgs.error.BadInputException if topics collide, or the latch cannot be read
   */
  public Node(Model model, StartupStop startup, Consumer<Assessment> listener) {
    this(model, startup, listener, Clocks.SYSTEM);
  }

  Node(Model model, StartupStop startup, Consumer<Assessment> listener, Clocks clocks) {
    Settings settings = startup.settings();
    this.model = model;
    transport = startup.transport();
    this.listener = listener;
    this.clocks = clocks;
    parameters = settings.parameters();
    rosClock = new RosClock(clocks, parameters.useSimTime());
    topics = new Topics(settings.names(), model.layout().inputs(), parameters);
    latchFile = startup.latchFile();
    earlierLatch = latchFile.restore();
    gate = topics.commands().map(commands -> new CommandGate(transport, commands, rosClock));
    Topic diagnosed = topics.diagnostics();
    diagnostics =
        new Diagnostics(
            transport.publisher(diagnosed.name(), diagnosed.type(), Qos.RELIABLE),
            settings.name(),
            rosClock);
    // Early, so that a request left on a latched publisher arrives while it can only be refused.
    subscribe(topics.reset(), Qos.RELIABLE);
    subscribe(topics.override(), Qos.RELIABLE);

    publishers = new Publishers(startup, topics, new OutputMessages(model));
    Stop stop = earlierLatch.orElse(new Stop(Reason.WARMING_UP, "loading the model"));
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
  public void run(Forecaster forecaster) {
    Monitor monitor =
        new Monitor(model, forecaster, topics.feeds(), earlierLatch, parameters.limits());
    MonitorLoop loop = new MonitorLoop(monitor, rosClock, latchFile, topics, watchdog::submit);
    try (SilenceLog silence = new SilenceLog(transport, topics)) {
      topics.streams().forEach(topic -> subscribe(topic, Qos.SENSOR));
      LOG.info("Listening to {}", topics.streams().stream().map(Topic::name).toList());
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
        for (Assessment tick : loop.turn(deliveries, nowNanos)) {
          Optional<Stop> verdict = tick.stop().or(() -> watchdog.overrunSince(nowNanos));
          publishers.publishReading(tick.with(verdict), monitor.stop().isPresent());
        }
        silence.note(deliveries);
      }
    } catch (RuntimeException | Error e) {
      loop.fail(e, clocks.steadyNanos());
      throw e;
    }
  }

  private void subscribe(Topic topic, Qos qos) {
    transport.subscribe(topic.name(), topic.type(), qos);
  }

  /** Runs on the watchdog's thread. The stop goes out before the messages that explain it. */
  private void announce(Announcement announcement) {
    gate.ifPresent(announcement.stop().isPresent() ? CommandGate::shut : CommandGate::open);
    Message status = publishers.publishVerdict(announcement);
    listener.accept(announcement.tick().with(announcement.stop()));
    diagnostics.follow(announcement, status, clocks.steadyNanos());
    log.note(announcement, clocks.steadyNanos());
  }

  /**
   * Leaves subscribers with a {@code shutdown} stop. The startup stop and the transport stay open.
   */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    watchdog.close();
    gate.ifPresent(commands -> commands.output().flush(FLUSH_TIMEOUT));
    publishers.flushVerdict(FLUSH_TIMEOUT);
    log.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
