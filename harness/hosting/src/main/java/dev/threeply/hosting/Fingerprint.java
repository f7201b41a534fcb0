package dev.threeply.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether the user's files behind a server have changed, so that a run isn't resumed on
 * others.
 */
public final class Fingerprint {
  private static final Pattern BETWEEN_PATHS = Pattern.compile("[=:,\\s]");

  private Fingerprint() {}

  /**
   * A hash of the content of its handler, engine jar, libraries and peer's files, wherever they
   * lie.
   */
  public static String of(LaunchRequest launch) {
    try {
      MessageDigest all = MessageDigest.getInstance("SHA-256");
      for (Path file : files(launch)) {
        try (var content = new DigestInputStream(Files.newInputStream(file), all)) {
          all.update(
              Long.toString(content.transferTo(OutputStream.nullOutputStream())).getBytes(UTF_8));
        }
      }
      return HexFormat.of().formatHex(all.digest(), 0, 8);
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new BadInput(
          "can't read a file of " + launch.contestant().name() + " (" + e + "): check its path", e);
    }
  }

  private static List<Path> files(LaunchRequest launch) throws IOException {
    var files = new ArrayList<Path>();
    for (String code :
        Arrays.asList(launch.settings().get("handler"), launch.contestant().engineJar())) {
      if (code != null && !code.startsWith("example:")) {
        files.addAll(Uploads.withLibraries(Path.of(code).toAbsolutePath()));
      }
    }
    Peer peer = launch.contestant().peer();
    if (peer != null) {
      files.addAll(filesOf(peer));
    }
    return files;
  }

  /** Its description, its templates and files, and the files that its command names. */
  private static List<Path> filesOf(Peer peer) {
    Path description = Path.of(peer.file());
    Stream<String> inCommand =
        peer.start().command().stream().flatMap(BETWEEN_PATHS::splitAsStream);
    return Stream.of(
            Stream.of(peer.file()),
            peer.start().templates().keySet().stream(),
            peer.start().files().stream(),
            peer.start().command().stream(),
            inCommand)
        .flatMap(names -> names)
        .map(
            name ->
                new File(name).isAbsolute()
                    ? new File(name)
                    : new File(description.toFile().getParent(), name))
        .filter(File::isFile)
        .map(File::toPath)
        .distinct()
        .toList();
  }
}
