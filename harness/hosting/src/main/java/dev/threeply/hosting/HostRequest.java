package dev.threeply.hosting;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.threeply.hosting.profile.OwnCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the harness can ask of its server side. A server is named by its port. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "ask")
public sealed interface HostRequest {
  /**
   * Answered with a {@link Welcome}. Its fields must stay, so that any two versions can be
   * compared.
   */
  record Hello(String version, String address) implements HostRequest {}

  /** Answered with an array of {@link InstalledServer}s. Of the uploads, the jar is first. */
  record ListEngines(String jar, @Nullable Map<String, byte[]> uploads) implements HostRequest {}

  /** Answered with an {@link InstalledServer}. */
  record Inspect(Peer peer, @Nullable Map<String, byte[]> uploads) implements HostRequest {}

  /** Runs the peer's build. Answered with an {@link InstalledServer}. */
  record Build(Inspect inspect) implements HostRequest {}

  /**
   * Answered with a {@link Started}.
   *
   * @param uploads the user's files by name, if they aren't on that machine; the handler is first
   * @param engineUploads likewise a third party's engine: its jar, and then its libraries
   */
  record Start(
      LaunchRequest launch,
      @Nullable Map<String, byte[]> uploads,
      @Nullable Map<String, byte[]> engineUploads)
      implements HostRequest {}

  /** Answered with a {@link ServerSample}. */
  record TakeSample(int port) implements HostRequest {}

  /** Answered with the {@link ServerCosts} since this was last asked. */
  record ReadCosts(int port) implements HostRequest {}

  /** Answered with a {@link ProfileSummary} of thread dumps alone. */
  record DumpThreads(int port, OwnCode ownCode, boolean looksForMethod) implements HostRequest {}

  /** Answered with a {@link Profile}. */
  record RecordProfile(int port, OwnCode ownCode, long nanos) implements HostRequest {}

  /** Answered with a number. */
  record CountConnections(int port) implements HostRequest {}

  /** Answered with a {@link MemoryUsage}. */
  record MeasureMemory(int port) implements HostRequest {}

  /** Answered with empty text. */
  record SlowBackend(int port, long extraNanos) implements HostRequest {}

  /** Answered with text. */
  record ReadLog(int port) implements HostRequest {}

  /** Answered with the log, once every process is gone. */
  record Stop(int port) implements HostRequest {}

  /** The machine that the server side runs on, and the engines that it has. */
  record Welcome(HostMachine machine, List<InstalledServer> engines) {}

  /** A server that listens, and the settings and JVM options that it really has. */
  record Started(int port, long pid, Map<String, String> settings, List<String> jvmOptions) {}
}
