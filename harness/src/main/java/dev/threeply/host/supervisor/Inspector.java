package dev.threeply.host.supervisor;

import dev.threeply.host.Contestant;
import dev.threeply.host.Executables;
import dev.threeply.host.Peer;
import dev.threeply.host.Placeholders;
import dev.threeply.host.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds out whether a peer is installed on this machine, and in which version. */
record Inspector(Children children) {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  Contestant inspect(Question.Inspect question) throws IOException, InterruptedException {
    Peer peer = question.peer();
    try (Scratch spare = Scratch.create()) {
      Path folder = PeerRecipe.folderOf(peer, question.uploads(), spare);
      Optional<String> version =
          peer.installation().version().isEmpty() ? found(peer, folder) : version(peer, folder);
      String missing = peer.name() + " is not installed: " + peer.installation().advice();
      return new Contestant(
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
            .map(word -> Placeholders.fill(word, PeerRecipe.ofMachine()))
            .toList();
    Tool asked =
        Tool.run(children, new ProcessBuilder(command).directory(folder.toFile()), DEADLINE);
    String first = asked.output().strip().lines().findFirst().orElse("");
    return asked.succeeded()
        ? Optional.of(first.replaceFirst("^.*version: ", ""))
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
