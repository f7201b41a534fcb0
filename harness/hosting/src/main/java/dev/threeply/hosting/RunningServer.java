package dev.threeply.hosting;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.profile.OwnCode;
import dev.threeply.hosting.profile.Profile;
import dev.threeply.hosting.profile.ProfileSummary;
import dev.threeply.hosting.profile.ThreadSampler;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server that listens, with its backend and database. Any thread may ask for figures. */
public final class RunningServer implements AutoCloseable {
  private final HostChannel channel;
  private final String host;
  private final HostRequest.Started started;
  private final Placement placement;
  private volatile @Nullable String finalLog;

  RunningServer(
      HostChannel channel, String host, HostRequest.Started started, Placement placement) {
    this.channel = channel;
    this.host = host;
    this.started = started;
    this.placement = placement;
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(host, started.port());
  }

  /** Such as {@code http://127.0.0.1:12345/}. */
  public URI url() {
    String literal = host.contains(":") ? "[" + host + "]" : host;
    return URI.create("http://" + literal + ":" + started.port() + "/");
  }

  /** Its first process, on its own machine. */
  public long pid() {
    return started.pid();
  }

  /** The settings that it really has, without ports and paths that change from run to run. */
  public Map<String, String> settings() {
    return started.settings();
  }

  /** The options that its JVM really has; empty if it was given none. */
  public List<String> jvmOptions() {
    return started.jvmOptions();
  }

  public Placement placement() {
    return placement;
  }

  /** Cheap, and safe inside a window. It also tells whether the server still lives. */
  public ServerSample sample() throws ServerFailed {
    return channel.ask(
        new HostRequest.TakeSample(started.port()), ServerSample.class, Host.TIME_TO_REPLY);
  }

  /**
   * The clients that it still holds, or has yet to accept. Once the load is off, zero means that it
   * has drained. This reads every socket of the machine, so ask between windows. Without Linux it
   * is zero.
   */
  public int connections() throws ServerFailed {
    return channel.ask(
        new HostRequest.CountConnections(started.port()), Integer.class, Host.TIME_TO_REPLY);
  }

  /** Its costs since the last call. This reads a file for each thread, so ask between windows. */
  public ServerCosts costs() throws ServerFailed {
    return channel.ask(
        new HostRequest.ReadCosts(started.port()), ServerCosts.class, Host.TIME_TO_REPLY);
  }

  /** Thread dumps take time from the server, so ask after the window, with the load still on. */
  public ProfileSummary dumpThreads(OwnCode ownCode, boolean looksForMethod) throws ServerFailed {
    Duration deadline =
        ThreadSampler.LONGEST.plus(Deadlines.DEFAULT.collect()).plus(Host.TIME_TO_REPLY);
    return channel.ask(
        new HostRequest.DumpThreads(started.port(), ownCode, looksForMethod),
        ProfileSummary.class,
        deadline);
  }

  /** Records its JVM for this long. The recorder changes the JVM, so measure nothing afterwards. */
  public Profile profile(OwnCode ownCode, Duration length) throws ServerFailed {
    // Starting, four thread dumps and stopping may each take as long as a collection.
    Duration deadline =
        length.plus(Deadlines.DEFAULT.collect().multipliedBy(6)).plus(Host.TIME_TO_REPLY);
    return channel.ask(
        new HostRequest.RecordProfile(started.port(), ownCode, length.toNanos()),
        Profile.class,
        deadline);
  }

  /** Stops a JVM for a full collection, so ask after the window, with the load still on. */
  public MemoryUsage memory() throws ServerFailed {
    Duration deadline = Deadlines.DEFAULT.collect().plus(Host.TIME_TO_REPLY);
    return channel.ask(new HostRequest.MeasureMemory(started.port()), MemoryUsage.class, deadline);
  }

  /** Adds this wait to each request that reaches its backend from now on. Zero is the recovery. */
  public void slowBackendBy(Duration extra) throws ServerFailed {
    channel.ask(
        new HostRequest.SlowBackend(started.port(), extra.toNanos()),
        String.class,
        Host.TIME_TO_REPLY);
  }

  /**
   * What it has printed, capped and without secrets. It is still there after a failure or the end.
   */
  public String log() {
    String log = finalLog;
    return log != null ? log : logAfter(new HostRequest.ReadLog(started.port()));
  }

  /** Returns once all its processes are gone. */
  @Override
  public synchronized void close() {
    if (finalLog == null) {
      finalLog = logAfter(new HostRequest.Stop(started.port()));
    }
  }

  private String logAfter(HostRequest request) {
    try {
      return Secrets.redactServerText(channel.ask(request, String.class, Host.TIME_TO_REPLY));
    } catch (ServerFailed e) {
      return e.log();
    }
  }
}
