package dev.threeply.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import dev.threeply.api.HttpException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The folder that files come from. No path and no symbolic link leads out of it, or to a hidden
 * file such as {@code .env}.
 */
public final class Root {
  private final Path folder;
  private final String folderUri;

  public Root(Path folder) throws IOException {
    this.folder = folder.toRealPath();
    this.folderUri = this.folder.toUri().toString();
  }

  /** This blocks. Every refusal is the same 404, so it reveals nothing outside the folder. */
  FileChannel open(String name) throws IOException {
    Path file = find(name).orElseThrow(() -> new HttpException(404, "no such file"));
    try {
      return FileChannel.open(file, READ, NOFOLLOW_LINKS);
    } catch (AccessDeniedException | NoSuchFileException _) {
      throw new HttpException(404, "no such file");
    }
  }

  private Optional<Path> find(String name) throws IOException {
    try {
      Path asked = resolve(name).normalize();
      if (!isPublic(asked)) {
        return Optional.empty();
      }
      // Only regular files: opening a pipe would block for ever.
      return Optional.of(asked.toRealPath())
          .filter(real -> isPublic(real) && Files.isRegularFile(real));
    } catch (FileSystemException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /** Only the names below the folder count, so the folder itself may be a hidden one. */
  private boolean isPublic(Path path) {
    return path.startsWith(folder)
        && IntStream.range(folder.getNameCount(), path.getNameCount())
            .mapToObj(i -> path.getName(i).toString())
            .noneMatch(name -> name.startsWith(".") && !name.equals(".well-known"));
  }

  /** Goes through a URI, which is UTF-8 in any locale. Without LANG, a string must be ASCII. */
  private Path resolve(String name) {
    String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
    return Path.of(URI.create(folderUri + encoded));
  }
}
