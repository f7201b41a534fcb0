package dev.threeply.report.model;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a profiled run showed, as it is kept in the {@code profiles} folder beside the results. Its
 * recording and flame graph have the same name, with the endings .jfr and .html.
 *
 * @param load the variant and level that were profiled
 * @param note why there is no profile; empty if there is one
 */
public record SavedProfile(
    String runId,
    String scenario,
    String engine,
    String load,
    String note,
    List<Place> waits,
    List<Place> methods,
    List<Place> pins) {
  public static final String FOLDER = "profiles";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A line of the user's code, what happened there, and how much of that. */
  public record Place(String frame, String what, String amount) {}

  /** A profile and the file of its flame graph, which may be missing. */
  public record Found(SavedProfile profile, Path flameGraph) {}

  public void write(Path file) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), this);
  }

  /** The profiles in a run's folder. A file that can't be read is left out, with a warning. */
  public static List<Found> in(Path runFolder, Consumer<String> warnings) throws IOException {
    Path folder = runFolder.resolve(FOLDER);
    List<Found> found = new ArrayList<>();
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      for (Path file : files.filter(f -> f.toString().endsWith(".json")).sorted().toList()) {
        try {
          SavedProfile profile =
              JSON.readerFor(SavedProfile.class)
                  .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                  .readValue(file.toFile());
          if (profile != null) {
            found.add(new Found(profile, Path.of(file.toString().replaceFirst("json$", "html"))));
          }
        } catch (IOException e) {
          warnings.accept(
              file + " is no profile that this release can read, so the report leaves it out");
        }
      }
    }
    return found;
  }
}
