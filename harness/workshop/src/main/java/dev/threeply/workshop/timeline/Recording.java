package dev.threeply.workshop.timeline;

import dev.threeply.api.Activity;
import dev.threeply.api.Tracer;
import dev.threeply.serve.Cleanup;
import dev.threeply.workshop.Caller;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The tracer of one server. It records only the requests that it sends itself. */
public final class Recording implements Tracer {
  private final Map<Integer, Consumer<Activity>> byClientPort = new ConcurrentHashMap<>();

  @Override
  public Optional<Consumer<Activity>> recorderFor(InetSocketAddress client) {
    return Optional.ofNullable(byClientPort.get(client.getPort()));
  }

  /** Sends these requests at once, each on a connection of its own, and waits for the answers. */
  public Timeline capture(SequencedMap<String, URI> requests) throws IOException {
    Queue<Mark> marks = new ConcurrentLinkedQueue<>();
    List<URI> urls = List.copyOf(requests.values());
    List<Caller> callers = new ArrayList<>();
    try (var cleanup = new Cleanup()) {
      for (URI url : urls) {
        int request = callers.size();
        Caller caller = cleanup.add(new Caller());
        int port = caller.localPort();
        cleanup.add(() -> byClientPort.remove(port));
        byClientPort.put(
            port,
            activity ->
                marks.add(new Mark(request, activity, Thread.currentThread(), System.nanoTime())));
        caller.connect(url);
        callers.add(caller);
      }
      long sent = System.nanoTime();
      for (int i = 0; i < urls.size(); i++) {
        callers.get(i).send(urls.get(i), "1.1");
      }
      for (Caller caller : callers) {
        caller.answer();
      }
      return new Timeline(List.copyOf(requests.keySet()), Spans.of(List.copyOf(marks), sent));
    }
  }
}
