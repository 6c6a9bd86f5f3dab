package io.diflo.node.rcl;

import com.sun.jna.Memory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A native {@code rcl_wait_set_t}, for one thread. It is kept between waits, whereas rcljava's
 * executors make one for each wait and never free it.
 */
public final class WaitSet implements AutoCloseable {
  /** More than the structure takes: six arrays, their sizes and a pointer. */
  private static final int STRUCTURE_BYTES = 256;

  private final Memory set = new Memory(STRUCTURE_BYTES);
  private final long context;
  private int subscriptionSlots;
  private int serviceSlots;

  /** {@code context} is the address of a {@code rcl_context_t}. */
  public WaitSet(long context) {
    this.context = context;
    set.clear();
  }

  /** Whether one of these subscriptions or services, given by address, has something to take. */
  public boolean wakes(List<Long> subscriptions, List<Long> services, long withinNanos) {
    if (subscriptions.isEmpty() && services.isEmpty()) {
      LockSupport.parkNanos(withinNanos); // rcl refuses to wait for nothing.
      return false;
    }
    makeRoom(subscriptions.size(), services.size());
    Rcl.check(Rcl.rcl_wait_set_clear(set), "clear a wait set");
    for (long subscription : subscriptions) {
      Rcl.check(Rcl.rcl_wait_set_add_subscription(set, subscription, null), "fill a wait set");
    }
    for (long service : services) {
      Rcl.check(Rcl.rcl_wait_set_add_service(set, service, null), "fill a wait set");
    }
    int result = Rcl.rcl_wait(set, withinNanos);
    if (result == Rcl.TIMEOUT) {
      return false;
    }
    Rcl.check(result, "wait for data");
    return true;
  }

  private void makeRoom(int subscriptions, int services) {
    if (subscriptions != subscriptionSlots || services != serviceSlots) {
      Rcl.check(Rcl.rcl_wait_set_fini(set), "free a wait set");
      Rcl.check(Rcl.initWaitSet(set, subscriptions, services, context), "create a wait set");
      subscriptionSlots = subscriptions;
      serviceSlots = services;
    }
  }

  @Override
  public void close() {
    try (set) {
      Rcl.check(Rcl.rcl_wait_set_fini(set), "free a wait set");
    }
  }
}
