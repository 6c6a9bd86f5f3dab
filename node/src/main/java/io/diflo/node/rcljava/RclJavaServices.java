package io.diflo.node.rcljava;

import io.diflo.node.rcl.WaitSet;
import io.diflo.node.ros.DeclaredParameter;
import io.diflo.node.ros.Lifetime;
import io.diflo.node.ros.Services;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.ros2.rcljava.consumers.TriConsumer;
import org.ros2.rcljava.contexts.Context;
import org.ros2.rcljava.executors.AnyExecutable;
import org.ros2.rcljava.executors.BaseExecutor;
import org.ros2.rcljava.interfaces.MessageDefinition;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.service.RMWRequestId;
import org.ros2.rcljava.service.Service;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a node's services from a thread of its own, which starts with the first of them. */
final class RclJavaServices implements Services, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RclJavaServices.class);

  /** Closing waits this long at most for the thread to leave its native wait. */
  private static final long WAIT_NANOS = Duration.ofMillis(50).toNanos();

  /** Answers one service. Spinning would also take the subscriptions' messages, and leak. */
  private static final class ServiceExecutor extends BaseExecutor {
    void answerIfCalled(Service<?> service) {
      var work = new AnyExecutable();
      work.service = service;
      executeAnyExecutable(work);
    }
  }

  private final Node node;
  private final Lifetime lifetime = new Lifetime();
  private final WaitSet waitSet;
  private final ServiceExecutor executor = new ServiceExecutor();
  private final Thread thread = new Thread(this::serve, "diflo-services");

  RclJavaServices(Node node, Context context) {
    this.node = node;
    waitSet = new WaitSet(context.getHandle());
    thread.setDaemon(true);
  }

  @Override
  public void offerParameters(List<DeclaredParameter> parameters) {
    String type = "rcl_interfaces/srv/";
    // These two hold the types that declaring a parameter initializes.
    Bindings.service(type + "DescribeParameters");
    Bindings.service(type + "SetParameters");
    var answers = new ReadOnlyParameters(node, parameters);
    offer("~/list_parameters", type + "ListParameters", answers::list);
    offer("~/get_parameters", type + "GetParameters", answers::get);
    offer("~/get_parameter_types", type + "GetParameterTypes", answers::getTypes);
    offer("~/describe_parameters", type + "DescribeParameters", answers::describe);
    offer("~/set_parameters", type + "SetParameters", answers::set);
    offer("~/set_parameters_atomically", type + "SetParametersAtomically", answers::setAtomically);
  }

  @Override
  public void offerTrigger(String name, Supplier<Optional<String>> action) {
    offer(name, "std_srvs/srv/Trigger", (request, response) -> fill(response, action.get()));
  }

  /** By reflection, so that diflo still builds in a workspace whose std_srvs has no Java. */
  private static void fill(MessageDefinition response, Optional<String> refusal) {
    try {
      Class<?> type = response.getClass();
      type.getMethod("setSuccess", boolean.class).invoke(response, refusal.isEmpty());
      type.getMethod("setMessage", String.class).invoke(response, refusal.orElse(""));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this is no response of a std_srvs/Trigger", e);
    }
  }

  private <Q extends MessageDefinition, R extends MessageDefinition> void offer(
      String name, String type, BiConsumer<Q, R> answer) {
    var definition = Bindings.service(type);
    TriConsumer<RMWRequestId, Q, R> callback =
        (id, request, response) -> answer.accept(request, response);
    synchronized (node) {
      lifetime.whileOpen(
          () ->
              RclJavaErrors.asBadInput(
                  "offer " + name, () -> node.createService(definition, name, callback)));
      if (thread.getState() == Thread.State.NEW) {
        thread.start();
      }
    }
  }

  private void serve() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        lifetime.whileOpen(this::answerCalls);
      }
    } catch (IllegalStateException e) {
      if (!Thread.currentThread().isInterrupted()) {
        LOG.error("The node no longer answers its services: {}", e.getMessage());
      }
    }
  }

  private boolean answerCalls() {
    List<Service<?>> services = new ArrayList<>();
    node.getServices().forEach(services::add);
    List<Long> handles = services.stream().map(Service::getHandle).toList();
    boolean called = waitSet.wakes(List.of(), handles, WAIT_NANOS);
    if (called) {
      services.forEach(this::answerIfCalled);
    }
    return called;
  }

  /** A request may be malformed, or its caller gone. The next may be sound. */
  private void answerIfCalled(Service<?> service) {
    try {
      executor.answerIfCalled(service);
    } catch (Exception e) {
      LOG.warn("Cannot answer a call of {}: {}", service.getServiceName(), e.getMessage());
    }
  }

  /** When it returns, no call is being answered, and the node may be freed. */
  @Override
  public void close() {
    thread.interrupt();
    if (lifetime.end()) {
      waitSet.close();
    }
  }
}
