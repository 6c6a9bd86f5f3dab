package io.diflo.node.rcljava;

import io.diflo.msgs.error.BadInputException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.common.JNIUtils;
import org.ros2.rcljava.contexts.ContextImpl;
import org.ros2.rcljava.executors.BaseExecutor;
import org.ros2.rcljava.graph.EndpointInfo;
import org.ros2.rcljava.interfaces.MessageDefinition;
import org.ros2.rcljava.interfaces.ServiceDefinition;
import org.ros2.rcljava.node.NodeImpl;
import org.ros2.rcljava.publisher.PublisherImpl;
import org.ros2.rcljava.qos.QoSProfile;
import org.ros2.rcljava.service.ServiceImpl;
import org.ros2.rcljava.subscription.SubscriptionImpl;
import org.ros2.rcljava.time.Clock;

/**
 * Loads the JNI library of a class before that class is initialized. Left to itself, each class of
 * rcljava and each generated type calls {@code System.exit} if its library is missing, and the node
 * would end without a last stop or a useful word. Each method throws {@link BadInputException}.
 */
final class Bindings {
  private static final List<Class<?>> CORE =
      List.of(
          RCLJava.class,
          ContextImpl.class,
          Clock.class,
          NodeImpl.class,
          QoSProfile.class,
          EndpointInfo.class,
          PublisherImpl.class,
          SubscriptionImpl.class,
          ServiceImpl.class,
          BaseExecutor.class);

  private Bindings() {}

  static void loadCore() {
    try {
      CORE.forEach(JNIUtils::loadImplementation);
    } catch (UnsatisfiedLinkError e) {
      throw new BadInputException(
          "rcljava's native libraries do not load (%s): source its workspace".formatted(cause(e)),
          e);
    }
  }

  /** The class of a type such as {@code sensor_msgs/msg/Imu}. */
  static Class<? extends MessageDefinition> message(String name) {
    Class<? extends MessageDefinition> type = find(name).asSubclass(MessageDefinition.class);
    load(type);
    return type;
  }

  /** The class of a type such as {@code std_srvs/srv/Trigger}. */
  static Class<? extends ServiceDefinition> service(String name) {
    Class<? extends ServiceDefinition> type = find(name).asSubclass(ServiceDefinition.class);
    message(name + "_Request");
    message(name + "_Response");
    load(type);
    return type;
  }

  private static Class<?> find(String name) {
    try {
      return Class.forName(name.replace('/', '.'), false, Bindings.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw missing(name, "it is not on the CLASSPATH", e);
    }
  }

  /** Nested types come first, since a library initializes their classes as it loads. */
  private static void load(Class<?> type) {
    try {
      for (Field field : type.getDeclaredFields()) {
        if (elementOf(field.getGenericType()) instanceof Class<?> nested
            && MessageDefinition.class.isAssignableFrom(nested)) {
          load(nested);
        }
      }
      JNIUtils.loadTypesupport(type);
    } catch (LinkageError | TypeNotPresentException e) {
      throw missing(type.getName().replace('.', '/'), cause(e), e);
    }
  }

  private static Type elementOf(Type field) {
    return field instanceof ParameterizedType list ? list.getActualTypeArguments()[0] : field;
  }

  private static BadInputException missing(String name, String why, Throwable cause) {
    return new BadInputException(
        "%s has no Java bindings (%s): build its package with ros2_java, and source that workspace"
            .formatted(name, why),
        cause);
  }

  /** Without the list of every folder that was searched. */
  private static String cause(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return failure instanceof NoClassDefFoundError
        ? message + " is not on the CLASSPATH"
        : message.replaceFirst("java\\.library\\.path.*", "LD_LIBRARY_PATH");
  }
}
