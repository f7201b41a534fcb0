package dev.threeply.hosting;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.input.BadInput;
import dev.threeply.machine.TempFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's files that a second machine needs: those of a handler, an engine or a peer. */
public final class Uploads {
  private static final long MOST_BYTES = 256L << 20;

  private Uploads() {}

  static Map<String, byte[]> of(LaunchRequest launch) {
    Peer peer = launch.server().peer();
    String handler = launch.settings().get("handler");
    if (peer != null) {
      return of(peer);
    }
    if (handler == null || handler.startsWith("example:")) {
      return Map.of();
    }
    return ofCode(handler);
  }

  /** The jar of a third party's engine with its libraries. Other servers have none. */
  static Map<String, byte[]> ofEngine(InstalledServer server) {
    return server.engineJar() == null ? Map.of() : ofCode(server.engineJar());
  }

  /** Writes what was sent along, if anything was, and returns the first file. */
  public static Optional<Path> unpack(@Nullable Map<String, byte[]> uploads, TempFolder folder)
      throws IOException {
    if (uploads == null) {
      return Optional.empty();
    }
    folder.writeAll(uploads);
    return uploads.keySet().stream().findFirst().map(folder.path()::resolve);
  }

  /** A source file, or a jar with its libraries. */
  static Map<String, byte[]> ofCode(String path) {
    try {
      Path file = Path.of(path).toAbsolutePath().normalize();
      return read(file, named(file, withLibraries(file)));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static Map<String, byte[]> of(Peer peer) {
    try {
      Path description = Path.of(peer.file());
      var files = new LinkedHashMap<String, Path>();
      for (String name : peer.start().files()) {
        Path file = description.resolveSibling(name);
        if (!file.equals(files.computeIfAbsent(nameThere(name), _ -> file))) {
          throw new BadInput(description + ": files: expected one file called " + nameThere(name));
        }
      }
      return read(description, files);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** A peer's file that is given by its absolute path lands beside the others. */
  public static String nameThere(String file) {
    return new File(file).isAbsolute() ? new File(file).getName() : file.replace('\\', '/');
  }

  private static BadInput unreadable(IOException cause) {
    return new BadInput(
        "can't read a file for the second machine (" + cause + "): check its path", cause);
  }

  /**
   * A source file; or a jar, then what its manifest names and what lies in {@code lib} beside it.
   */
  static List<Path> withLibraries(Path handler) throws IOException {
    var files = new ArrayList<>(List.of(handler));
    if (!handler.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
      return files;
    }
    files.addAll(classPathOf(handler));
    Path lib = handler.resolveSibling("lib");
    if (Files.isDirectory(lib)) {
      try (Stream<Path> libraries = Files.list(lib)) {
        libraries
            .filter(library -> library.toString().endsWith(".jar"))
            .sorted()
            .forEach(files::add);
      }
    }
    return files;
  }

  private static List<Path> classPathOf(Path jar) throws IOException {
    try (var archive = new JarFile(jar.toFile())) {
      Manifest manifest = Objects.requireNonNullElseGet(archive.getManifest(), Manifest::new);
      return Stream.ofNullable(manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
          .flatMap(entries -> Stream.of(entries.strip().split(" +")))
          .map(entry -> Path.of(jar.toUri().resolve(entry)))
          .filter(Files::isRegularFile)
          .toList();
    }
  }

  private static Map<String, Path> named(Path beside, List<Path> files) {
    Path folder = requireNonNull(beside.getParent());
    var named = new LinkedHashMap<String, Path>();
    for (Path file : files) {
      if (!file.startsWith(folder)) {
        throw new BadInput(beside + ": to send " + file + " along, move it into " + folder);
      }
      named.put(nameThere(folder.relativize(file).toString()), file);
    }
    return named;
  }

  private static Map<String, byte[]> read(Path owner, Map<String, Path> files) throws IOException {
    var uploads = new LinkedHashMap<String, byte[]>();
    long total = 0;
    for (var file : files.entrySet()) {
      total += Files.size(file.getValue());
      if (total > MOST_BYTES) {
        throw new BadInput(owner + ": its files are past the limit of 256 MiB for sending along");
      }
      uploads.put(file.getKey(), Files.readAllBytes(file.getValue()));
    }
    return uploads;
  }
}
