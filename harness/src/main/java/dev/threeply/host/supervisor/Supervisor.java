package dev.threeply.host.supervisor;

import dev.threeply.api.Engine;
import dev.threeply.host.Deadlines;
import dev.threeply.host.HostMachine;
import dev.threeply.host.Question;
import dev.threeply.host.ServerFailed;
import dev.threeply.host.ThisProgram;
import dev.threeply.host.Wire;
import dev.threeply.host.Wire.Answer;
import dev.threeply.host.Wire.Asked;
import dev.threeply.host.Wire.Outcome;
import dev.threeply.input.BadInput;
import dev.threeply.results.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Answers the harness until its pipe closes, and then ends every server. It runs off the servers'
 * cores and measures them from outside, so their output never meets this pipe, a starved server is
 * measured like any other, and an engine is measured just as a peer is.
 */
public final class Supervisor {
  private final Wire wire;
  private final Children children = Children.adoptingOrphans();
  private final ExecutorService answering = Executors.newCachedThreadPool();
  private final Map<Integer, Contender> servers = new ConcurrentHashMap<>();
  private final CompletableFuture<Launcher> launcher = new CompletableFuture<>();

  public Supervisor(InputStream questions, OutputStream answers) {
    wire = new Wire(questions, answers);
  }

  public void run() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::endEverything));
    try {
      for (var next = wire.receive(Asked.class);
          next.isPresent();
          next = wire.receive(Asked.class)) {
        Asked asked = next.get();
        answering.execute(() -> reply(asked));
      }
    } finally {
      endEverything();
    }
  }

  private Object answer(Question question) throws ServerFailed, IOException, InterruptedException {
    return switch (question) {
      case Question.Hello hello -> welcome(hello);
      case Question.Inspect inspect -> new Inspector(children).inspect(inspect);
      case Question.Start start -> start(start);
      case Question.TakeSample(int port) -> server(port).sample();
      case Question.MeasureMemory(int port) -> server(port).memory();
      case Question.SlowBackend(int port, long extraNanos) -> {
        server(port).slowBackendBy(Duration.ofNanos(extraNanos));
        yield "";
      }
      case Question.ReadLog(int port) -> server(port).log();
      case Question.Stop(int port) -> stop(port);
    };
  }

  private Question.Welcome welcome(Question.Hello hello) {
    if (!hello.version().isEmpty() && !hello.version().equals(ThisProgram.version())) {
      throw new BadInput(
          "the server side has threeply %s, and this side %s: install the same on both"
              .formatted(ThisProgram.version(), hello.version()));
    }
    HostMachine machine = ThisMachine.describe();
    Ports ports = Ports.of(hello.address());
    launcher.complete(new Launcher(machine, ports, children, Deadlines.DEFAULT));
    return new Question.Welcome(machine, Engine.all().stream().map(Engine::name).toList());
  }

  private Question.Started start(Question.Start start)
      throws ServerFailed, IOException, InterruptedException {
    Launcher ready = launcher.join();
    ready.stepAside(start.launch());
    Contender server = ready.launch(start);
    servers.put(server.started().port(), server);
    return server.started();
  }

  private String stop(int port) throws ServerFailed {
    Contender server = server(port);
    server.close();
    servers.remove(port);
    return server.log();
  }

  private Contender server(int port) throws ServerFailed {
    Contender server = servers.get(port);
    if (server == null) {
      throw new ServerFailed("the server has been stopped", "");
    }
    return server;
  }

  private void reply(Asked asked) {
    try {
      wire.send(outcomeOf(asked));
    } catch (IOException _) {
      // The harness has gone, which the reading thread finds out as well.
    }
  }

  private Answer outcomeOf(Asked asked) {
    try {
      return Answer.of(asked.id(), Outcome.ANSWERED, answer(asked.question()), "");
    } catch (BadInput e) {
      return Answer.of(asked.id(), Outcome.BAD_INPUT, redacted(e.getMessage()), "");
    } catch (ServerFailed e) {
      return Answer.of(asked.id(), Outcome.SERVER_FAILED, redacted(e.getMessage()), e.log());
    } catch (IOException | InterruptedException | RuntimeException e) {
      return Answer.of(asked.id(), Outcome.SERVER_FAILED, redacted(e.toString()), "");
    }
  }

  private static String redacted(@Nullable String message) {
    return Secrets.redact(String.valueOf(message));
  }

  /** Nobody waits for figures any more, so nothing gets time to finish. */
  private synchronized void endEverything() {
    answering.shutdownNow();
    children.killAll();
    answering.close();
    servers.values().forEach(Contender::close);
    servers.clear();
    children.killAll();
  }
}
