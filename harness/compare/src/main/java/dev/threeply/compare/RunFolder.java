package dev.threeply.compare;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Where one run keeps its results, and what it was asked for. */
public record RunFolder(Path path, String runId, RunOptions options) {
  private static final String RESULTS = "results.csv";
  private static final String OPTIONS = "run.json";
  private static final Path USUAL = Path.of("results");
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Saved(int format, String runId, String workingFolder, RunOptions options) {}

  /** For a new run: the given folder, or else a new one under results/. Nothing is written yet. */
  public static RunFolder fresh(Optional<Path> given, RunOptions options) {
    var now = LocalDateTime.now(ZoneId.systemDefault());
    String runId =
        DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-", Locale.ROOT).format(now)
            + UUID.randomUUID().toString().substring(0, 4);
    Path path = given.orElse(USUAL.resolve("run-" + runId));
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw new BadInput(path + " is a file: --out takes a folder");
    }
    if (Files.exists(path.resolve(RESULTS))) {
      throw new BadInput(
          "%s exists, and results are never overwritten: choose another --out, or add --resume"
              .formatted(path.resolve(RESULTS)));
    }
    return new RunFolder(path, runId, options);
  }

  /** The last run that chose its own folder. */
  public static Path latest() throws IOException {
    try (Stream<Path> runs = Files.isDirectory(USUAL) ? Files.list(USUAL) : Stream.empty()) {
      return runs.filter(run -> run.toString().matches(".*run-\\d[-\\w]+"))
          .max(Comparator.naturalOrder())
          .orElseThrow(
              () -> new BadInput("no run to resume in results/: give its folder as --out"));
    }
  }

  /** A run that was begun before. */
  public static RunFolder begun(Path path) throws IOException {
    Path optionsFile = path.resolve(OPTIONS);
    if (!Files.isRegularFile(optionsFile)) {
      throw new BadInput(path + " has no " + OPTIONS + ": give the folder of a run that was begun");
    }
    try {
      Saved saved = JSON.readValue(optionsFile.toFile(), Saved.class);
      if (saved != null && saved.format() == 1 && saved.options() != null) {
        if (saved.options().namesFiles() && !workingFolder().equals(saved.workingFolder())) {
          throw new BadInput(
              "the run's files were named from " + saved.workingFolder() + ": resume it there");
        }
        return new RunFolder(path, saved.runId(), saved.options());
      }
    } catch (JsonProcessingException _) {
      // The same advice fits every kind of damage.
    }
    throw new BadInput(optionsFile + " is damaged, or from a later release: start a new run");
  }

  private static String workingFolder() {
    return Path.of("").toAbsolutePath().toString();
  }

  Path results() {
    return path.resolve(RESULTS);
  }

  void saveOptions() throws IOException {
    Files.createDirectories(path);
    JSON.writerWithDefaultPrettyPrinter()
        .writeValue(path.resolve(OPTIONS).toFile(), new Saved(1, runId, workingFolder(), options));
  }

  /** Keeps what a failed server printed, and says where. */
  Path saveLog(ServerRun serverRun, String log) throws IOException {
    String name =
        "%s-%s-%s".formatted(serverRun.scenario().name(), serverRun.engine(), serverRun.trial());
    Path file = Files.createDirectories(path.resolve("logs")).resolve(fileName(name));
    return Files.writeString(
        file, Secrets.redact(log), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static String fileName(String name) {
    return name.replaceAll("[^\\w.-]", "_") + ".log";
  }
}
