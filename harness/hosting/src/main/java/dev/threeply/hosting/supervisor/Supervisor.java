package dev.threeply.hosting.supervisor;

import static dev.threeply.hosting.HostReply.JSON;

import dev.threeply.api.Engine;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.Deadlines;
import dev.threeply.hosting.HostMachine;
import dev.threeply.hosting.HostReply;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.Installation;
import dev.threeply.hosting.InstalledServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.Uploads;
import dev.threeply.hosting.profile.OwnCode;
import dev.threeply.hosting.profile.Profile;
import dev.threeply.hosting.profile.ThreadSampler;
import dev.threeply.machine.MessageChannel;
import dev.threeply.machine.TempFolder;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Answers the harness until its pipe closes, and then ends every server. It runs off the servers'
 * cores and measures them from outside. So their output never mixes with its replies, a starved
 * server can still be measured, and engines and peers are measured in the same way.
 */
public final class Supervisor {

  private final ProcessGroups processGroups = ProcessGroups.adoptingOrphans();

  /** Runs each request, so that those in flight can be interrupted at the end. */
  private final ExecutorService answering = Executors.newCachedThreadPool();

  private final Map<Integer, SupervisedServer> servers = new ConcurrentHashMap<>();
  private final CompletableFuture<ServerLauncher> launcher = new CompletableFuture<>();

  public static void main(String[] args) throws IOException {
    new Supervisor().run();
    System.exit(0);
  }

  public void run() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::endEverything));
    try {
      MessageChannel.toParent().serve(this::reply);
    } finally {
      endEverything();
    }
  }

  private Object answer(HostRequest request)
      throws ServerFailed, IOException, InterruptedException {
    return switch (request) {
      case HostRequest.Hello hello -> welcome(hello);
      case HostRequest.ListEngines list -> enginesOf(list);
      case HostRequest.Inspect inspect -> new PeerProbe(processGroups).inspect(inspect);
      case HostRequest.Build build -> new PeerProbe(processGroups).build(build.inspect());
      case HostRequest.Start start -> start(start);
      case HostRequest.TakeSample(int port) -> server(port).sample();
      case HostRequest.ReadCosts(int port) -> server(port).costs();
      case HostRequest.DumpThreads(int port, OwnCode ownCode, boolean looksForMethod) ->
          probeJvm(port, jvm -> ThreadSampler.sample(jvm, ownCode, looksForMethod));
      case HostRequest.RecordProfile(int port, OwnCode ownCode, long nanos) ->
          probeJvm(port, jvm -> Profile.of(jvm, ownCode, Duration.ofNanos(nanos)));
      case HostRequest.CountConnections(int port) -> server(port).connections();
      case HostRequest.MeasureMemory(int port) -> server(port).memory();
      case HostRequest.SlowBackend(int port, long extraNanos) -> {
        server(port).slowBackendBy(Duration.ofNanos(extraNanos));
        yield "";
      }
      case HostRequest.ReadLog(int port) -> server(port).log();
      case HostRequest.Stop(int port) -> stop(port);
    };
  }

  private interface JvmProbe {
    Object read(ProcessHandle jvm) throws IOException, InterruptedException;
  }

  /** Runs a probe on a server's JVM. If the probe fails, the server keeps running. */
  private Object probeJvm(int port, JvmProbe probe) throws ServerFailed, InterruptedException {
    try {
      return probe.read(server(port).jvm());
    } catch (IOException e) {
      throw new ServerFailed(String.valueOf(e.getMessage()), "");
    }
  }

  private HostRequest.Welcome welcome(HostRequest.Hello hello) {
    if (!hello.version().isEmpty() && !hello.version().equals(Installation.version())) {
      throw new BadInput(
          "the server side has threeply %s, and this side %s: install the same on both"
              .formatted(Installation.version(), hello.version()));
    }
    HostMachine machine = HostMachine.local();
    Ports ports = Ports.of(hello.address());
    launcher.complete(new ServerLauncher(machine, ports, processGroups, Deadlines.DEFAULT));
    return new HostRequest.Welcome(
        machine, Engine.all().stream().map(engine -> InstalledServer.of(engine, null)).toList());
  }

  private static List<InstalledServer> enginesOf(HostRequest.ListEngines request)
      throws IOException {
    try (var cleanup = new Cleanup()) {
      Path jar =
          Uploads.unpack(request.uploads(), cleanup.add(TempFolder.create("engine")))
              .orElse(Path.of(request.jar()));
      return Engines.inJar(jar, cleanup).stream()
          .map(engine -> InstalledServer.of(engine, request.jar()))
          .toList();
    }
  }

  private HostRequest.Started start(HostRequest.Start start)
      throws ServerFailed, IOException, InterruptedException {
    ServerLauncher ready = launcher.join();
    ready.leaveServerCores(start.launch());
    SupervisedServer server = ready.launch(start);
    servers.put(server.started().port(), server);
    return server.started();
  }

  private String stop(int port) throws ServerFailed {
    SupervisedServer server = server(port);
    server.close();
    servers.remove(port);
    return server.log();
  }

  private SupervisedServer server(int port) throws ServerFailed {
    SupervisedServer server = servers.get(port);
    if (server == null) {
      throw new ServerFailed("the server has been stopped", "");
    }
    return server;
  }

  private String reply(String json) throws IOException, InterruptedException, ExecutionException {
    HostRequest request = JSON.readValue(json, HostRequest.class);
    try {
      Object value = answering.submit(() -> answer(request)).get();
      return JSON.writeValueAsString(new HostReply(JSON.valueToTree(value), null));
    } catch (ExecutionException e) {
      return switch (e.getCause()) {
        case BadInput mistake -> throw new BadInput(redacted(mistake.getMessage()), mistake);
        case ServerFailed failure ->
            JSON.writeValueAsString(
                new HostReply(JSON.valueToTree(redacted(failure.getMessage())), failure.log()));
        case null, default -> throw e;
      };
    }
  }

  private static String redacted(@Nullable String message) {
    return Secrets.redact(String.valueOf(message));
  }

  /** Kills everything at once, since nobody waits for figures any more. */
  private synchronized void endEverything() {
    answering.shutdownNow();
    processGroups.killAll();
    answering.close();
    servers.values().forEach(SupervisedServer::close);
    servers.clear();
    processGroups.killAll();
  }
}
