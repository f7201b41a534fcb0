package dev.threeply.hosting.supervisor;

import dev.threeply.formats.input.Durations;
import dev.threeply.hosting.Executables;
import dev.threeply.hosting.PeerBuild;
import dev.threeply.hosting.Placeholders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a peer's build in its description's folder. A marker file beside the product has the time at
 * which the last complete build began, so an interrupted build never counts as done.
 */
record PeerBuilder(PeerBuild build, Path folder) {
  boolean isUpToDate() throws IOException {
    if (!Files.exists(path(build.product())) || !Files.exists(marker())) {
      return false;
    }
    long builtAt = marker().toFile().lastModified();
    for (String source : build.sources()) {
      if (!Files.exists(path(source))) {
        return false;
      }
      try (Stream<Path> files = Files.walk(path(source))) {
        if (files.anyMatch(file -> file.toFile().lastModified() > builtAt)) {
          return false;
        }
      }
    }
    return true;
  }

  /** The name of the program that builds it, if that is not installed. */
  Optional<String> missingProgram() {
    String program = filled(build.command().getFirst());
    boolean found =
        program.contains("/")
            ? Files.isExecutable(folder.resolve(program))
            : Executables.find(program).isPresent();
    return found ? Optional.empty() : Optional.of(program);
  }

  /** Builds with threeply's own JDK, and returns what went wrong, if anything did. */
  Optional<String> run(ProcessGroups processGroups) throws IOException, InterruptedException {
    FileTime began = FileTime.from(Instant.now());
    Files.deleteIfExists(marker());
    List<String> words = build.command().stream().map(PeerBuilder::filled).toList();
    var command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    CommandResult result = CommandResult.run(processGroups, command, PeerBuild.DEADLINE);
    String byHand = "run '%s' in %s to see more".formatted(String.join(" ", words), folder);
    if (result.status().isEmpty()) {
      return Optional.of("it took over " + Durations.format(PeerBuild.DEADLINE) + "; " + byHand);
    }
    if (!result.succeeded()) {
      return Optional.of(firstError(result.output()) + "; " + byHand);
    }
    if (!Files.exists(path(build.product()))) {
      return Optional.of("its command did not make " + path(build.product()));
    }
    Files.setLastModifiedTime(Files.createFile(marker()), began);
    return Optional.empty();
  }

  /**
   * Build tools end with general advice, so the cause is the first line that speaks of an error.
   */
  private static String firstError(String output) {
    List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
    return lines.stream()
        .filter(line -> line.matches("(?i).*error.*") && !line.contains("COMPILATION ERROR"))
        .findFirst()
        .orElse(lines.isEmpty() ? "its command failed" : lines.getLast())
        .strip();
  }

  private Path marker() {
    return path(build.product() + ".built");
  }

  private Path path(String name) {
    return folder.resolve(filled(name));
  }

  private static String filled(String text) {
    return Placeholders.fill(text, PeerCommand.ofMachine());
  }
}
