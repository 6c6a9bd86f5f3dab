package io.diflo.cli;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** A model's sessions, one for each thread that solves: a session takes one call at a time. */
final class SessionPool implements AutoCloseable {
  private final Model model;
  private final Device device;
  private final Queue<SolveSession> all = new ConcurrentLinkedQueue<>();
  private final Queue<SolveSession> idle = new ConcurrentLinkedQueue<>();

  /** The first session checks the device's arithmetic for all. The others load when needed. */
  SessionPool(Model model, Device device) {
    this.model = model;
    this.device = device;
    idle.add(own(model.load(device)));
  }

  <T> T lend(Function<Forecaster, T> work) {
    SolveSession session =
        Objects.requireNonNullElseGet(
            idle.poll(), () -> own(new SolveSession(model.field().graph(), device)));
    try {
      return work.apply(session);
    } finally {
      idle.add(session);
    }
  }

  @Override
  public void close() {
    all.forEach(SolveSession::close);
  }

  private SolveSession own(SolveSession session) {
    all.add(session);
    return session;
  }
}
