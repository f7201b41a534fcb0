package dev.threeply.hosting;

import dev.threeply.formats.input.BadInput;
import dev.threeply.hosting.supervisor.Supervisor;
import dev.threeply.serve.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machine that runs the servers, reached through the pipes of one {@code threeply host}
 * process. When those close, however that comes about, every server ends.
 */
public final class Host implements AutoCloseable {
  /** A request to the supervisor may take this much longer than the server's own deadline. */
  static final Duration TIME_TO_REPLY = Duration.ofSeconds(30);

  /** A second machine may ask for a password, and may have to build threeply first. */
  private static final Duration TIME_TO_CONNECT = Duration.ofMinutes(10);

  private static final String LOOPBACK = "127.0.0.1";

  private final HostChannel channel;
  private final @Nullable RemoteAccess remote;
  private final HostMachine machine;
  private final Map<String, InstalledServer> engines = new LinkedHashMap<>();

  private Host(List<String> command, @Nullable RemoteAccess remote) {
    this.remote = remote;
    try {
      channel = new HostChannel(command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      var hello = new HostRequest.Hello(Installation.version(), address());
      HostRequest.Welcome welcome = channel.ask(hello, HostRequest.Welcome.class, TIME_TO_CONNECT);
      machine = welcome.machine();
      welcome.engines().forEach(engine -> engines.put(engine.name(), engine));
    } catch (ServerFailed e) {
      channel.close();
      throw new BadInput(e.getMessage() + (remote == null ? "" : remedy(remote)), e);
    } catch (BadInput e) {
      channel.close();
      throw e;
    }
  }

  /**
   * Opens this machine as a host. Call it before pinning this process, or the supervisor inherits
   * the pinning.
   */
  public static Host local() {
    Jvm small =
        Jvm.plain()
            .withOptions(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms16m"))
            .withOptions(List.of("-Dthreeply.home=" + Installation.home()));
    return new Host(Executables.inOwnSession(small.command(Supervisor.class.getName())), null);
  }

  public static Host via(RemoteAccess remote) {
    return new Host(remote.command(), remote);
  }

  private static String remedy(RemoteAccess remote) {
    return " (check that --server-via can run '%s --version'; --server-threeply gives its path)"
        .formatted(remote.threeply());
  }

  public boolean isRemote() {
    return remote != null;
  }

  /** False once the channel has broken: then every further launch would fail too. */
  public boolean isOpen() {
    return channel.isOpen();
  }

  public HostMachine machine() {
    return machine;
  }

  /** Lets {@link #serverNamed} find the engines of a third party's jar too, and returns them. */
  public List<InstalledServer> addEngineJar(Path jar) {
    String path = jar.toAbsolutePath().normalize().toString();
    var request = new HostRequest.ListEngines(path, isRemote() ? Uploads.ofCode(path) : null);
    List<InstalledServer> added;
    try {
      added = List.of(channel.ask(request, InstalledServer[].class, TIME_TO_REPLY.multipliedBy(2)));
    } catch (ServerFailed e) {
      throw new BadInput("can't look for engines in " + jar + ": " + e.getMessage(), e);
    }
    for (InstalledServer engine : added) {
      if (names().contains(engine.name()) && !engine.equals(engines.get(engine.name()))) {
        throw new BadInput(
            "%s calls an engine '%s', as another server is called: rename it"
                .formatted(jar, engine.name()));
      }
      engines.put(engine.name(), engine);
    }
    return added;
  }

  /** Lists the bundled engines and peers, whether installed or not, without building any. */
  public List<InstalledServer> knownServers() {
    return names().stream().map(this::find).toList();
  }

  /**
   * An engine or a peer by name, or a user's peer by the path of its TOML file. A peer that needs
   * it is built first.
   */
  public InstalledServer serverNamed(String nameOrFile) {
    InstalledServer found = find(nameOrFile);
    Peer peer = found.peer();
    return peer != null && found.version().equals(PeerBuild.PENDING) ? build(peer) : found;
  }

  private InstalledServer find(String nameOrFile) {
    String name = nameOrFile.strip().toLowerCase(Locale.ROOT);
    InstalledServer engine = engines.get(name);
    if (engine != null) {
      return engine;
    }
    if (name.endsWith(".toml")) {
      return inspect(PeerFile.read(Path.of(nameOrFile.strip())));
    }
    if (names().contains(name)) {
      return inspect(PeerFile.read(peers().resolve(name + ".toml")));
    }
    throw new BadInput(
        "no engine or peer is called '%s': choose from %s, or give a peer's .toml file"
            .formatted(nameOrFile, String.join(", ", names())));
  }

  /** Starts a fresh server, and returns once it listens. */
  public RunningServer launch(LaunchRequest launch) throws ServerFailed {
    var start =
        isRemote()
            ? new HostRequest.Start(launch, Uploads.of(launch), Uploads.ofEngine(launch.server()))
            : new HostRequest.Start(launch, null, null);
    Duration usual = Deadlines.DEFAULT.start();
    Duration deadline =
        usual.multipliedBy(2).plus(launch.readiness().timeoutOr(usual)).plus(TIME_TO_REPLY);
    HostRequest.Started started = channel.ask(start, HostRequest.Started.class, deadline);
    return new RunningServer(
        channel, address(), started, machine().placement(launch.serverCores()));
  }

  @Override
  public void close() {
    channel.close();
  }

  private InstalledServer inspect(Peer peer) {
    if (engines.containsKey(peer.name())) {
      throw new BadInput(peer.file() + ": name: expected one that no engine has");
    }
    try {
      return channel.ask(inspection(peer), InstalledServer.class, TIME_TO_REPLY.multipliedBy(2));
    } catch (ServerFailed e) {
      throw new BadInput("can't look for " + peer.name() + ": " + e.getMessage(), e);
    }
  }

  private InstalledServer build(Peer peer) {
    System.err.println("threeply: building " + peer.name() + " (the first time can take a minute)");
    try {
      var build = new HostRequest.Build(inspection(peer));
      return channel.ask(
          build, InstalledServer.class, PeerBuild.DEADLINE.plus(TIME_TO_REPLY.multipliedBy(2)));
    } catch (ServerFailed e) {
      throw new BadInput("can't build " + peer.name() + ": " + e.getMessage(), e);
    }
  }

  private HostRequest.Inspect inspection(Peer peer) {
    return new HostRequest.Inspect(peer, isRemote() ? Uploads.of(peer) : null);
  }

  private String address() {
    return remote == null ? LOOPBACK : remote.address();
  }

  private List<String> names() {
    try (Stream<Path> files = Files.list(peers())) {
      Stream<String> peerNames =
          files
              .map(file -> file.getFileName().toString())
              .filter(file -> file.endsWith(".toml"))
              .map(file -> file.replaceFirst("\\.toml$", ""));
      return Stream.concat(engines.keySet().stream(), peerNames.sorted()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path peers() {
    return Installation.home().resolve("peers");
  }
}
