package io.diflo.node.live;

import io.diflo.node.ros.DeclaredParameter;
import io.diflo.node.ros.Services;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Keeps what a node offers, for a test to call. */
final class OfferedServices implements Services {
  final List<DeclaredParameter> parameters = new ArrayList<>();

  private final Map<String, Supplier<Optional<String>>> triggers = new HashMap<>();

  @Override
  public void offerParameters(List<DeclaredParameter> offered) {
    parameters.addAll(offered);
  }

  @Override
  public void offerTrigger(String name, Supplier<Optional<String>> action) {
    triggers.put(name, action);
  }

  /** Calls from another thread, as a transport does. The result is the refusal. */
  CompletableFuture<Optional<String>> call(String name) {
    return CompletableFuture.supplyAsync(triggers.get(name), task -> new Thread(task).start());
  }
}
