package dev.threeply.hosting.supervisor;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.Executables;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.InstalledServer;
import dev.threeply.hosting.Peer;
import dev.threeply.hosting.Placeholders;
import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds out whether a peer is installed on this machine, and in which version. */
record PeerProbe(ProcessGroups children) {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  InstalledServer inspect(HostRequest.Inspect question) throws IOException, InterruptedException {
    Peer peer = question.peer();
    try (TempFolder spare = TempFolder.create("host")) {
      Path folder = PeerCommand.folderOf(peer, question.uploads(), spare);
      Optional<String> version =
          peer.installation().version().isEmpty() ? found(peer, folder) : version(peer, folder);
      String missing = peer.name() + " is not installed: " + peer.installation().advice();
      return new InstalledServer(
          peer.name(),
          peer.description(),
          version.orElse(""),
          peer,
          version.isEmpty() ? missing : null);
    }
  }

  private Optional<String> version(Peer peer, Path folder)
      throws IOException, InterruptedException {
    List<String> command =
        peer.installation().version().stream()
            .map(word -> Placeholders.fill(word, PeerCommand.ofMachine()))
            .toList();
    CommandResult asked =
        CommandResult.run(
            children, new ProcessBuilder(command).directory(folder.toFile()), DEADLINE);
    String first = asked.output().strip().lines().findFirst().orElse("");
    return asked.succeeded()
        ? Optional.of(Secrets.redact(first.replaceFirst("^.*version: ", "")))
        : Optional.empty();
  }

  /** Without a command that gives the version, it must do that the program is there. */
  private static Optional<String> found(Peer peer, Path folder) {
    String program = peer.start().command().getFirst();
    boolean there =
        program.contains("{{")
            || (program.contains("/")
                ? Files.isExecutable(folder.resolve(program))
                : Executables.find(program).isPresent());
    return there ? Optional.of("") : Optional.empty();
  }
}
