package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.LaunchRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start one contestant.
 *
 * @param settings those that a report should name
 * @param jvmOptions those that a report should name; empty if it is given none
 * @param greeting what it prints once it is ready; null if only its port can tell
 */
record StartCommand(
    ProcessBuilder process,
    Map<String, String> settings,
    List<String> jvmOptions,
    @Nullable String greeting) {

  /** What a recipe is made from. */
  record Order(
      HostRequest.Start start, ServerDependencies surroundings, Ports ports, int port, int cores) {
    LaunchRequest launch() {
      return start.launch();
    }

    List<String> jvmOptions() {
      return JvmOptions.of(launch().jvmOptions(), cores);
    }

    /** The launch's settings, with those that lead to its surroundings. */
    Map<String, String> settings() {
      var settings = new HashMap<>(launch().settings());
      settings.putAll(surroundings.supplied());
      return settings;
    }
  }
}
