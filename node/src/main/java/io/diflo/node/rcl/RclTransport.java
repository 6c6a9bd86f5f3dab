package io.diflo.node.rcl;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Lifetime;
import io.diflo.node.ros.PublicationOrder;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Sample;
import io.diflo.node.ros.Services;
import io.diflo.node.ros.Transport;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;

/**
 * An rcljava node, on whichever middleware the sourced ROS 2 uses.
 *
 * <p>rcljava makes the node and its endpoints, and serves its services. Messages pass through those
 * endpoints in serialized form, by rcl's own functions, and not as rcljava's message objects: its
 * converters leak native memory for each nested message, both ways, and its API has no time of
 * publication, no count of subscribers and no acknowledgements.
 */
public final class RclTransport implements Transport {
  private static final String LIBRARY_CLASS = "org.ros2.rcljava.RCLJava";
  private static final String NODE_CLASS = "io.diflo.node.rcljava.RclJavaNode";

  /** How long closing waits for the readers of all publishers together. */
  private static final long LINGER_NANOS = Duration.ofMillis(500).toNanos();

  /** How long it then waits for the middleware to let go of the node. */
  private static final long LEAVE_MILLIS = 250;

  private final RclNode node;
  private final Lifetime lifetime = new Lifetime();
  private final List<RclPublisher> publishers = new CopyOnWriteArrayList<>();
  private final List<RclSubscription> subscriptions = new CopyOnWriteArrayList<>();

  // These belong to the receiving thread.
  private final WaitSet waitSet;
  private final PublicationOrder<LongFunction<Delivery>> order =
      new PublicationOrder<>(this::sweep);

  private RclTransport(RclNode node) {
    this.node = node;
    waitSet = new WaitSet(node.context());
  }

  /** Why this process cannot use rcljava, in one line. Empty if its classes are there. */
  private static Optional<String> whatIsMissing() {
    if (!isOnClassPath(LIBRARY_CLASS)) {
      return Optional.of(
          "rcljava is not on the CLASSPATH: source a ROS 2 workspace that has ros2_java, or use"
              + " --transport builtin");
    }
    return isOnClassPath(NODE_CLASS)
        ? Optional.empty()
        : Optional.of("this diflo was built without rcljava: build it with that workspace sourced");
  }

  private static boolean isOnClassPath(String name) {
    return RclTransport.class.getResource("/" + name.replace('.', '/') + ".class") != null;
  }

  /**
   * Joins the graph that this process's environment names.
   *
   * @param nodeName the namespace and the name, such as {@code /robot_1/diflo}
   * @throws BadInputException if rcljava is missing, or ROS 2 refuses the node
   */
  public static Transport open(String nodeName) {
    Optional<String> missing = whatIsMissing();
    if (missing.isPresent()) {
      throw new BadInputException(missing.get());
    }
    try {
      Class<? extends RclNode> type = Class.forName(NODE_CLASS).asSubclass(RclNode.class);
      return new RclTransport(type.getConstructor(String.class).newInstance(nodeName));
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof BadInputException bad) {
        throw bad;
      }
      throw new IllegalStateException("cannot start rcljava", e);
    }
  }

  @Override
  public Publisher publisher(String topic, MessageType type, Qos qos) {
    return lifetime.whileOpen(
        () -> {
          long handle = node.createPublisher(topic, type, qos);
          var publisher = new RclPublisher(lifetime, topic, type, handle);
          publishers.add(publisher);
          return publisher;
        });
  }

  @Override
  public void subscribe(String topic, MessageType type, Qos qos) {
    lifetime.whileOpen(
        () -> {
          long handle = node.createSubscription(topic, type, qos);
          return subscriptions.add(new RclSubscription(topic, type, qos, handle));
        });
  }

  @Override
  public List<Delivery> receive(Duration timeout) {
    List<LongFunction<Delivery>> arrivals = new ArrayList<>();
    lifetime.await(
        timeout, nanos -> (order.holdsSamples() || wakes(nanos)) && arrivals.addAll(order.next()));
    long receivedNanos = System.nanoTime();
    return arrivals.stream().map(arrival -> arrival.apply(receivedNanos)).toList();
  }

  private boolean wakes(long withinNanos) {
    List<Long> handles = subscriptions.stream().map(RclSubscription::handle).toList();
    return waitSet.wakes(handles, List.of(), withinNanos);
  }

  private List<Sample<LongFunction<Delivery>>> sweep() {
    List<Sample<LongFunction<Delivery>>> samples = new ArrayList<>();
    subscriptions.forEach(subscription -> subscription.takeInto(samples));
    return samples;
  }

  @Override
  public List<Advertisement> advertisements() {
    return lifetime.whileOpen(node::publishers);
  }

  @Override
  public List<Advertisement> subscribers() {
    return lifetime.whileOpen(node::subscriptions);
  }

  @Override
  public Optional<String> incompatiblePolicy(String topic) {
    List<Advertisement> graph = advertisements();
    return subscriptions.stream()
        .filter(subscription -> subscription.topic().equals(topic))
        .flatMap(subscription -> subscription.incompatiblePolicy(graph).stream())
        .findFirst();
  }

  @Override
  public Optional<Services> services() {
    return Optional.of(lifetime.whileOpen(node::services));
  }

  @Override
  public synchronized void close() {
    if (!lifetime.end()) {
      return;
    }
    try (waitSet) {
      long endNanos = System.nanoTime() + LINGER_NANOS;
      for (RclPublisher publisher : publishers) {
        publisher.acknowledgedWithin(Math.max(0, endNanos - System.nanoTime()));
      }
    } finally {
      publishers.forEach(RclPublisher::close);
      subscriptions.forEach(RclSubscription::close);
      closeNode();
    }
  }

  /**
   * Cyclone DDS spends a second a publisher on a frozen reader. That goes on without the caller.
   */
  private void closeNode() {
    Executor inBackground =
        task -> {
          Thread thread = new Thread(task, "diflo-leave");
          thread.setDaemon(true);
          thread.start();
        };
    CompletableFuture.runAsync(node::close, inBackground)
        .completeOnTimeout(null, LEAVE_MILLIS, TimeUnit.MILLISECONDS)
        .join();
  }
}
