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

  static StartCommand of(StartCommand.Inputs inputs, String cpuSpeed) throws IOException {
    TempFolder folder = inputs.dependencies().newFolder();
    ServeOptions options = withUploads(options(inputs, cpuSpeed), inputs, folder);
    Jvm jvm =
        Jvm.plain()
            .withOptions(JvmOptions.FOR_MEASURING)
            .withOptions(List.of("-Djava.io.tmpdir=" + folder.path()))
            .withOptions(inputs.jvmOptions());
    var process = new ProcessBuilder(jvm.command(EngineMain.class));
    options
        .given()
        .forEach(
            (key, value) ->
                process.environment().put(EngineMain.variable(Option.named(key)), value));

    var reported = new TreeMap<>(options.effective());
    reported.keySet().removeAll(UNREPORTED);
    reported.putAll(inputs.launch().settings());
    return new StartCommand(process, reported, inputs.jvmOptions(), EngineMain.LISTENING);
  }

  private static ServeOptions options(StartCommand.Inputs inputs, String cpuSpeed) {
    Map<String, String> settings = inputs.settings();
    int loops = Math.max(1, inputs.cores() / ServeOptions.of(settings).processes());
    settings.putIfAbsent("loops", Integer.toString(loops));
    settings.putIfAbsent("cpu-speed", cpuSpeed);
    // The load is off by the time that it is stopped, and nobody waits for what is in flight.
    settings.putIfAbsent("grace", "100ms");
    return ServeOptions.of(settings)
        .with("engine", inputs.launch().server().name())
        .with("host", inputs.ports().host())
        .with("port", inputs.port());
  }

  /** Points the options at the user's files, which on a second machine were sent along. */
  private static ServeOptions withUploads(
      ServeOptions options, StartCommand.Inputs inputs, TempFolder folder) throws IOException {
    ServeOptions withHandler =
        Uploads.unpack(inputs.start().uploads(), folder)
            .map(file -> options.with("handler", file))
            .orElse(options);
    String jar = inputs.launch().server().engineJar();
    if (jar == null) {
      return withHandler;
    }
    Optional<Path> uploaded =
        Uploads.unpack(inputs.start().engineUploads(), inputs.dependencies().newFolder());
    return withHandler.with("engine-jar", uploaded.orElse(Path.of(jar)));
  }
}
