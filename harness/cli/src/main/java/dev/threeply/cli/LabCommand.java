package dev.threeply.cli;

import dev.threeply.serve.Logs;
import dev.threeply.workshop.lab.Lab;
import java.awt.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "lab",
    description =
        "Opens a local page with the three engines side by side, and challenges that show the weak spot of each.",
    footer = {"", "Example:", "  threeply lab --out my-runs"},
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
final class LabCommand implements Callable<Integer> {
  /** An open page finds a restarted lab only if that listens on the same port. */
  private static final int USUAL_PORT = 8090;

  @Spec CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "On 127.0.0.1. Default: " + USUAL_PORT + " or, if that is taken, a free one.")
  @Nullable Integer port;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where runs are saved. Default: results/run-lab.")
  Path out = Path.of("results", "run-lab");

  @Option(names = "--no-browser", description = "Only print the address.")
  boolean noBrowser;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Logs.useOneLineFormat();
    spec.commandLine().getErr().println("Starting three engines and a backend");
    var lab = new Lab(port == null ? List.of(USUAL_PORT, 0) : List.of(port), out);
    Runtime.getRuntime().addShutdownHook(new Thread(lab::close, "threeply-shutdown"));
    spec.commandLine().getOut().printf("The lab is at %s (Ctrl-C ends it)%n", lab.url()).flush();
    if (!noBrowser
        && Desktop.isDesktopSupported()
        && Desktop.getDesktop().isSupported(Desktop.Action.BROWSE)) {
      Desktop.getDesktop().browse(lab.url());
    }
    // Only a signal ends the command, and the hook runs while this thread still waits.
    Thread.currentThread().join();
    return 0;
  }
}
