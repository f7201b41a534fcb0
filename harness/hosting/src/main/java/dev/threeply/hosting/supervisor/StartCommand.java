package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.LaunchRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start one engine or peer.
 *
 * @param settings those that a report should name
 * @param jvmOptions those that a report should name; empty if it is given none
 * @param readyLine what it prints once it is ready; null if only its port can tell
 */
record StartCommand(
    ProcessBuilder process,
    Map<String, String> settings,
    List<String> jvmOptions,
    @Nullable String readyLine) {

  /** What the command is made from. */
  record Inputs(
      HostRequest.Start start, ServerDependencies dependencies, Ports ports, int port, int cores) {
    LaunchRequest launch() {
      return start.launch();
    }

    List<String> jvmOptions() {
      return JvmOptions.of(launch().jvmOptions(), cores);
    }

    /** The launch's settings, and those that say where its files, backend and database are. */
    Map<String, String> settings() {
      var settings = new HashMap<>(launch().settings());
      settings.putAll(dependencies.supplied());
      return settings;
    }
  }
}
