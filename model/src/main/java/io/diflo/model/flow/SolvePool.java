package io.diflo.model.flow;

import io.diflo.model.device.Device;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.tensorflow.proto.GraphDef;

/** Solves for several threads at once, each in a {@link SolveSession} that no other is using. */
public final class SolvePool implements Forecaster, AutoCloseable {
  private final GraphDef graph;
  private final Device device;
  private final Deque<SolveSession> idle = new ConcurrentLinkedDeque<>();

  /** Loads a session whenever all so far are busy. */
  public SolvePool(GraphDef graph, Device device) {
    this.graph = graph;
    this.device = device;
  }

  /** The same, and takes over {@code first}, a session of that graph. */
  public SolvePool(SolveSession first, GraphDef graph, Device device) {
    this(graph, device);
    idle.push(first);
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    return borrow(session -> session.forecast(conditions));
  }

  @Override
  public List<Forecast> scores(List<float[]> conditions) {
    return borrow(session -> session.scores(conditions));
  }

  @Override
  public List<float[]> sample(List<float[]> conditions) {
    return borrow(session -> session.sample(conditions));
  }

  private <T> T borrow(Function<SolveSession, T> work) {
    SolveSession session =
        Objects.requireNonNullElseGet(idle.poll(), () -> new SolveSession(graph, device));
    try {
      return work.apply(session);
    } finally {
      idle.push(session);
    }
  }

  @Override
  public void close() {
    idle.forEach(SolveSession::close);
  }
}
