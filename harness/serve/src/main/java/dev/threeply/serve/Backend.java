package dev.threeply.serve;

import dev.threeply.api.Handler;
import dev.threeply.api.Task;
import dev.threeply.serve.Message.Kind;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/** The server behind /backend and /proxy: the workloads on the event loop, in another process. */
public final class Backend implements AutoCloseable {
  private final Child child;
  private final URI url;

  private Backend(Child child) throws IOException {
    this.child = child;
    this.url = URI.create(child.awaitUrl());
  }

  /** Starts it on a free loopback port, whatever engine and address the options name. */
  public static Backend start(Jvm jvm, ServeOptions options) throws IOException {
    ServeOptions own =
        options.with("engine", "event-loop").with("host", "127.0.0.1").with("port", 0);
    return new Backend(
        new Child("the backend", jvm.command(Backend.class), own).listen(DependencyProvider.NONE));
  }

  public URI url() {
    return url;
  }

  public ProcessHandle process() {
    return child.process();
  }

  /** Adds this wait to each request that arrives from now on. Zero is the recovery. */
  public void slowBy(Duration extra) {
    child.send(new Message(Kind.SLOW, extra.toString()));
  }

  @Override
  public void close() {
    child.close();
  }

  /** The process itself. When its parent is gone nobody waits for its answers, so it just exits. */
  public static void main(String[] args) {
    Parent parent = Parent.connect();
    parent.outliveSignals();
    var cleanup = new Cleanup();
    Runtime.getRuntime().addShutdownHook(new Thread(cleanup::close));
    var own = new LocalDependencies(parent.options(), cleanup);
    // Or /proxy/proxy/proxy/... would start a chain of processes.
    DependencyProvider supplies =
        need -> (need == Dependency.BACKEND ? DependencyProvider.NONE : own).get(need);
    parent.host(
        () ->
            Serving.start(parent.options(), supplies, cleanup, handler -> slowed(handler, parent))
                .url()
                .toString());
  }

  private static Handler slowed(Handler handler, Parent parent) {
    return request -> {
      Duration extra = parent.slowdown();
      return extra.isZero()
          ? handler.handle(request)
          : Task.sleep(extra).then(_ -> handler.handle(request));
    };
  }
}
