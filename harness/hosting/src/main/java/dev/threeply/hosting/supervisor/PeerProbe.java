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
record PeerProbe(ProcessGroups processGroups) {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  InstalledServer inspect(HostRequest.Inspect request) throws IOException, InterruptedException {
    Peer peer = request.peer();
    try (TempFolder forUploads = TempFolder.create("host")) {
      Path folder = PeerCommand.folderOf(peer, request.uploads(), forUploads);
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
    CommandResult result =
        CommandResult.run(
            processGroups, new ProcessBuilder(command).directory(folder.toFile()), DEADLINE);
    String first = result.output().strip().lines().findFirst().orElse("");
    return result.succeeded()
        ? Optional.of(Secrets.redact(first.replaceFirst("^.*version: ", "")))
        : Optional.empty();
  }

  /** A peer without a version command counts as installed if its program can be found. */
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
