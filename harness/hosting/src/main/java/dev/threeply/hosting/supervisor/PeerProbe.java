package dev.threeply.hosting.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.Executables;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.InstalledServer;
import dev.threeply.hosting.Peer;
import dev.threeply.hosting.PeerBuild;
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
      PeerBuild build = peer.installation().build();
      if (build != null && !new PeerBuilder(build, folder).isUpToDate()) {
        return notBuilt(peer, new PeerBuilder(build, folder), request.uploads() != null);
      }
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

  InstalledServer build(HostRequest.Inspect request) throws IOException, InterruptedException {
    Peer peer = request.peer();
    try (TempFolder forUploads = TempFolder.create("host")) {
      Path folder = PeerCommand.folderOf(peer, request.uploads(), forUploads);
      Optional<String> failure =
          new PeerBuilder(requireNonNull(peer.installation().build()), folder).run(processGroups);
      return failure.isPresent()
          ? missing(peer, "could not be built: " + failure.get())
          : inspect(request);
    }
  }

  private static InstalledServer notBuilt(Peer peer, PeerBuilder builder, boolean isRemote) {
    if (isRemote && !builder.build().product().matches("(/|\\{\\{).*")) {
      return missing(peer, "can't be built on a second machine: give [build] absolute paths there");
    }
    return builder
        .missingProgram()
        .map(
            program ->
                missing(
                    peer,
                    "needs %s to be built: %s".formatted(program, peer.installation().advice())))
        .orElse(
            new InstalledServer(peer.name(), peer.description(), PeerBuild.PENDING, peer, null));
  }

  private static InstalledServer missing(Peer peer, String why) {
    return new InstalledServer(peer.name(), peer.description(), "", peer, peer.name() + " " + why);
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
