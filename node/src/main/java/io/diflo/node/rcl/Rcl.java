package io.diflo.node.rcl;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of ROS 2's C library that this package calls, under their C names. Zero is success,
 * and a duration is in nanoseconds. rcljava has loaded the library before any is called.
 */
final class Rcl {
  static final int TIMEOUT = 2;
  static final int UNSUPPORTED = 3;
  static final int NOTHING_TO_TAKE = 401;

  /** Fails at once on a missing symbol, and keeps the middleware's symbols from TensorFlow. */
  private static final int RTLD_NOW_AND_LOCAL = 2;

  private static final NativeLibrary LIBRARY =
      NativeLibrary.getInstance("rcl", Map.of(Library.OPTION_OPEN_FLAGS, RTLD_NOW_AND_LOCAL));

  static {
    Native.register(Rcl.class, LIBRARY);
  }

  private Rcl() {}

  /** A {@code rcutils_allocator_t}: four functions and their state. */
  @Structure.FieldOrder("pointers")
  public static final class Allocator extends Structure implements Structure.ByValue {
    public final long[] pointers = new long[5];
  }

  /** Throws on a failure, with the reason that rcl has left for this thread. */
  static void check(int result, String action) {
    if (result != 0) {
      // A rcutils_error_state_t starts with its message.
      String reason = rcutils_get_error_state().getString(0);
      rcutils_reset_error();
      throw new IllegalStateException("cannot %s: %s (rcl %d)".formatted(action, reason, result));
    }
  }

  static native Pointer rcutils_get_error_state();

  static native void rcutils_reset_error();

  static native Allocator rcutils_get_default_allocator();

  static native int rcutils_uint8_array_init(Pointer array, long capacity, Pointer allocator);

  static native int rcutils_uint8_array_resize(Pointer array, long capacity);

  static native int rcutils_uint8_array_fini(Pointer array);

  static native int rcl_publish_serialized_message(
      long publisher, Pointer message, @Nullable Pointer allocation);

  static native int rcl_publisher_get_subscription_count(long publisher, long[] count);

  static native int rcl_publisher_wait_for_all_acked(long publisher, long timeout);

  static native int rcl_take_serialized_message(
      long subscription, Pointer message, Pointer info, @Nullable Pointer allocation);

  /** {@code rcl_wait_set_init}, without room for guard conditions, timers, clients or events. */
  static int initWaitSet(Pointer set, long subscriptions, long services, long context) {
    Allocator allocator = rcutils_get_default_allocator();
    Object[] arguments = {set, subscriptions, 0L, 0L, 0L, services, 0L, context, allocator};
    return LIBRARY.getFunction("rcl_wait_set_init").invokeInt(arguments);
  }

  static native int rcl_wait_set_clear(Pointer set);

  static native int rcl_wait_set_add_subscription(
      Pointer set, long subscription, @Nullable Pointer index);

  static native int rcl_wait_set_add_service(Pointer set, long service, @Nullable Pointer index);

  static native int rcl_wait(Pointer set, long timeout);

  static native int rcl_wait_set_fini(Pointer set);
}
