package dev.threeply.compare.measure;

import dev.threeply.compare.schedule.ServerRun;
import dev.threeply.compare.schedule.Step;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.InstalledServer;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.profile.OwnCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server of one {@link ServerRun}. It is started when a step first needs it, and again after it
 * has failed or could not work off an overload.
 */
public final class ServerUnderTest implements AutoCloseable {
  private static final Pattern VERSION_NUMBER = Pattern.compile("\\d+(\\.\\d+)+");

  private final Host host;
  private final ServerRun serverRun;
  private final GeneratorPlacement generator;
  private @Nullable Instance instance;

  /** Adds the settings that the server reported, which the rows need after it has failed too. */
  private UnaryOperator<Row> settings = row -> row;

  /** One started process, with what has been done to it so far. */
  record Instance(RunningServer server, WarmUp warmUp, HeldRequests heldRequests) {}

  public ServerUnderTest(Host host, ServerRun serverRun, GeneratorPlacement generator) {
    this.host = host;
    this.serverRun = serverRun;
    this.generator = generator;
  }

  /** A running server whose code for this step's variant is compiled. */
  Instance readyFor(Step step) throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Instance ready = instance == null ? start() : instance;
    ready.warmUp().prime(step, clients(ready, step));
    return ready;
  }

  private Instance start() throws ServerFailed {
    generator.moveOffServerCores(host.machine().placement(serverRun.launch().serverCores()));
    RunningServer server = host.launch(serverRun.launch());
    settings = row -> withSettingsOf(server, row);
    instance =
        new Instance(server, new WarmUp(server, serverRun.launch()), new HeldRequests(server));
    return instance;
  }

  /** Adds the settings and JVM options that only a running server knows. */
  private Row withSettingsOf(RunningServer server, Row row) {
    InstalledServer installed = serverRun.launch().server();
    Map<String, String> settings = new TreeMap<>(server.settings());
    if (!serverRun.engine().equals(installed.name())) {
      settings.put("engine", installed.name());
    }
    VERSION_NUMBER
        .matcher(installed.version())
        .results()
        .findFirst()
        .ifPresent(number -> settings.put("version", number.group()));
    Stream<String> pairs = settings.entrySet().stream().map(s -> s.getKey() + "=" + s.getValue());
    return row.with(Column.SETTINGS, redacted(pairs))
        .with(Column.JVM_OPTIONS, redacted(server.jvmOptions().stream()));
  }

  private static String redacted(Stream<String> words) {
    return words.map(Secrets::redact).collect(Collectors.joining(" "));
  }

  ClientPlans clients(Instance ready, Step step) {
    return new ClientPlans(
        step.variant().traffic(), ready.server().address(), generator.threads(serverRun.launch()));
  }

  /** After an overload: waits until the server has drained, or else stops it. */
  void recover() throws InterruptedException, ServerFailed {
    if (instance != null
        && !IdleWait.untilDrained(instance.server(), instance.warmUp().isFramework())) {
      close();
    }
  }

  /**
   * The classes of the user's jar, or else the routes of an engine, a peer or a handler's source.
   */
  OwnCode ownCode() throws IOException {
    Optional<Path> jar = launch().userJar();
    return jar.isPresent()
        ? OwnCode.ofJar(jar.get())
        : new OwnCode(Set.of("dev.threeply.workloads", "dev.threeply.peers", ""));
  }

  /** After a failure: false if it never started, or if the run is being stopped. */
  boolean canBeReplaced() {
    return instance != null && host.isOpen() && !Thread.currentThread().isInterrupted();
  }

  LaunchRequest launch() {
    return serverRun.launch();
  }

  public Optional<RunningServer> running() {
    return Optional.ofNullable(instance).map(Instance::server);
  }

  public Row withSettings(Row row) {
    return settings.apply(row);
  }

  /** Stops the server. A later step gets a fresh one. */
  @Override
  public void close() {
    if (instance != null) {
      try (RunningServer _ = instance.server()) {
        instance.heldRequests().close();
      } finally {
        instance = null;
      }
    }
  }
}
