package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.Uploads;
import dev.threeply.machine.TempFolder;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.Option;
import dev.threeply.serve.ServeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How one of our engines is started: as {@code serve} would, in a JVM of its own. */
final class EngineCommand {
  /** These change from run to run, or say nothing about a measurement, unless a user gave them. */
  private static final Set<String> UNREPORTED =
      Set.of(
          "engine",
          "engine-jar",
          "host",
          "port",
          "share-port",
          "root",
          "upstream",
          "jdbc-url",
          "cpu-speed",
          "grace");

  private EngineCommand() {}

  static StartCommand of(StartCommand.Order order, String cpuSpeed) throws IOException {
    TempFolder folder = order.surroundings().newFolder();
    ServeOptions options = withUploads(options(order, cpuSpeed), order, folder);
    Jvm jvm =
        Jvm.plain()
            .withOptions(JvmOptions.FOR_MEASURING)
            .withOptions(List.of("-Djava.io.tmpdir=" + folder.path()))
            .withOptions(order.jvmOptions());
    var process = new ProcessBuilder(jvm.command(EngineMain.class));
    options
        .given()
        .forEach(
            (key, value) ->
                process.environment().put(EngineMain.variable(Option.named(key)), value));

    var reported = new TreeMap<>(options.effective());
    reported.keySet().removeAll(UNREPORTED);
    reported.putAll(order.launch().settings());
    return new StartCommand(process, reported, order.jvmOptions(), EngineMain.LISTENING);
  }

  private static ServeOptions options(StartCommand.Order order, String cpuSpeed) {
    Map<String, String> settings = order.settings();
    int loops = Math.max(1, order.cores() / ServeOptions.of(settings).processes());
    settings.putIfAbsent("loops", Integer.toString(loops));
    settings.putIfAbsent("cpu-speed", cpuSpeed);
    // The load is off by the time that it is stopped, and nobody waits for what is in flight.
    settings.putIfAbsent("grace", "100ms");
    return ServeOptions.of(settings)
        .with("engine", order.launch().contestant().name())
        .with("host", order.ports().host())
        .with("port", order.port());
  }

  /** Points the options at the user's files, which on a second machine were sent along. */
  private static ServeOptions withUploads(
      ServeOptions options, StartCommand.Order order, TempFolder folder) throws IOException {
    ServeOptions withHandler =
        Uploads.unpack(order.start().uploads(), folder)
            .map(file -> options.with("handler", file))
            .orElse(options);
    String jar = order.launch().contestant().engineJar();
    if (jar == null) {
      return withHandler;
    }
    Optional<Path> uploaded =
        Uploads.unpack(order.start().engineUploads(), order.surroundings().newFolder());
    return withHandler.with("engine-jar", uploaded.orElse(Path.of(jar)));
  }
}
