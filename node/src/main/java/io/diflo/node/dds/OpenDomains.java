package io.diflo.node.dds;

import com.sun.jna.NativeLibrary;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Cyclone creates each domain id once in a process, so the transports on one share it. */
final class OpenDomains {
  private static final String NO_SHARED_MEMORY =
      ",<CycloneDDS><Domain><SharedMemory><Enable>false</Enable></SharedMemory></Domain>"
          + "</CycloneDDS>";

  /** A {@link Participant} lingers once for all its writers. */
  private static final String NO_LINGER =
      ",<CycloneDDS><Domain><Internal><WriterLingerDuration>0s</WriterLingerDuration></Internal>"
          + "</Domain></CycloneDDS>";

  private record Shared(Domain domain, int handle, int users) {}

  private static final Map<Integer, Shared> BY_ID = new HashMap<>();

  private OpenDomains() {}

  /** Creates the domain for its first user. Each call needs one {@link #release}. */
  static synchronized void acquire(Domain domain) {
    Shared shared = BY_ID.get(domain.id());
    if (shared == null) {
      BY_ID.put(domain.id(), new Shared(domain, create(domain), 1));
    } else if (shared.domain().equals(domain)) {
      BY_ID.put(domain.id(), new Shared(domain, shared.handle(), shared.users() + 1));
    } else {
      throw new IllegalStateException(
          "domain " + domain.id() + " is already open in this process, with other settings");
    }
  }

  /** Deletes the domain, with its threads and sockets, after its last user. */
  static synchronized void release(Domain domain) {
    Shared shared = Objects.requireNonNull(BY_ID.remove(domain.id()));
    if (shared.users() > 1) {
      BY_ID.put(domain.id(), new Shared(domain, shared.handle(), shared.users() - 1));
    } else {
      Ddsc.check(Ddsc.dds_delete(shared.handle()), "delete the domain");
    }
  }

  private static int create(Domain domain) {
    // Shared memory carries a publisher's C structs, where we need CDR. Told that we have none,
    // publishers use the network. A library built without it rejects the setting.
    String configuration =
        domain.configuration() + NO_LINGER + (hasSharedMemory(Ddsc.load()) ? NO_SHARED_MEMORY : "");
    List<String> complaints = new ArrayList<>();
    int handle =
        CycloneLog.explain(() -> Ddsc.dds_create_domain(domain.id(), configuration), complaints);
    if (handle < 0) {
      String reason =
          complaints.isEmpty() ? Ddsc.dds_strretcode(handle) : String.join("; ", complaints);
      throw new BadInputException("cannot join ROS domain " + domain.id() + ": " + reason);
    }
    return handle;
  }

  private static boolean hasSharedMemory(NativeLibrary library) {
    try {
      library.getFunction("ddsi_serdata_from_iox");
      return true;
    } catch (UnsatisfiedLinkError absent) {
      return false;
    }
  }
}
