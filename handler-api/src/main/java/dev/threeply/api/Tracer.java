package dev.threeply.api;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Consumer;

/** Learns which thread does what for each request. See {@link Settings#withTracer}. */
@FunctionalInterface
public interface Tracer {
  Tracer OFF = _ -> Optional.empty();

  /**
   * Called for each new connection, with the client's address. A recorder is then called on the
   * thread concerned as each activity begins, so it must be brief and safe for any thread.
   */
  Optional<Consumer<Activity>> recorderFor(InetSocketAddress client);
}
