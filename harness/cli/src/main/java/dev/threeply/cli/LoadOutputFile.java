package dev.threeply.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that {@code load} or {@code ab} writes once the run is over.
 *
 * @param path null if the user asked for no such file
 * @param replaceable if present, a file whose lines all match it is an earlier output to replace
 */
record LoadOutputFile(@Nullable Path path, Optional<Pattern> replaceable) {

  static LoadOutputFile fresh(@Nullable Path path) {
    return new LoadOutputFile(path, Optional.empty());
  }

  static LoadOutputFile replacing(@Nullable Path path, Pattern earlierLines) {
    return new LoadOutputFile(path, Optional.of(earlierLines));
  }

  /** Finds out before a run that its files can be written, and that they would destroy nothing. */
  static void reserve(LoadOutputFile... files) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (LoadOutputFile file : files) {
      Path path = file.path;
      if (path == null) {
        continue;
      }
      if (hasContent(path) && !file.isEarlierOutput(path)) {
        String reason =
            file.replaceable.isPresent()
                ? "is no earlier output of this option"
                : "results are never overwritten";
        throw new BadInput(path + " exists, and " + reason + ": use another name");
      }
      if (!seen.add(path.toAbsolutePath().normalize())) {
        throw new BadInput(path + " is named for two outputs: give each its own file");
      }
      write(path, StandardOpenOption.APPEND, _ -> {});
    }
  }

  private static boolean hasContent(Path path) throws IOException {
    return Files.isRegularFile(path) && Files.size(path) > 0;
  }

  private boolean isEarlierOutput(Path file) throws IOException {
    if (replaceable.isEmpty() || !hasContent(file) || !startsLikeOutput(file, replaceable.get())) {
      return false;
    }
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return lines.allMatch(replaceable.get().asMatchPredicate());
    }
  }

  /** This look at its first bytes keeps a huge file without line breaks out of memory. */
  private static boolean startsLikeOutput(Path file, Pattern line) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return line.matcher(new String(in.readNBytes(200), ISO_8859_1)).lookingAt();
    }
  }

  /** It appends unless it replaces an earlier output, so the path may be /dev/stdout. */
  void write(Consumer<PrintStream> content) throws IOException {
    if (path != null) {
      write(
          path,
          isEarlierOutput(path) ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND,
          content);
    }
  }

  private static void write(Path file, StandardOpenOption mode, Consumer<PrintStream> content)
      throws IOException {
    try (OutputStream bytes = Files.newOutputStream(file, StandardOpenOption.CREATE, mode)) {
      PrintStream out = new PrintStream(new BufferedOutputStream(bytes), false, UTF_8);
      content.accept(out);
      if (out.checkError()) {
        throw new BadInput("can't write all of " + file + ": check the space on its disk");
      }
    } catch (FileSystemException e) {
      throw new BadInput("can't write " + file + ": check that its folder exists and allows it", e);
    }
  }
}
