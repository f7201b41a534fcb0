package dev.threeply.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a user's TOML file into a {@link TomlTable}. Every failure is a {@link BadInput}. */
public final class TomlFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final TomlMapper TOML = new TomlMapper();

  private TomlFile() {}

  public static TomlTable read(Path file) {
    return parse(file.toString(), text(file));
  }

  /** Parses text from anywhere, such as a resource. Messages call it {@code name}. */
  public static TomlTable parse(String name, String text) {
    try {
      return new TomlTable(name, "", TOML.readTree(text.replaceFirst("^\uFEFF", "")));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String line = at == null || at.getLineNr() < 1 ? "" : ", line " + at.getLineNr();
      throw new BadInput(
          "%s%s: not valid TOML (%s): expected lines like key = \"text\", key = 1.5 or key = [1, 2]"
              .formatted(name, line, e.getOriginalMessage().lines().findFirst().orElse("")),
          e);
    }
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadInput(file + ": larger than the limit of 1 MiB: is it the right file?");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (NoSuchFileException e) {
      throw new BadInput(file + ": no such file: check the path", e);
    } catch (CharacterCodingException e) {
      throw new BadInput(file + ": not UTF-8, as TOML must be: save it again as UTF-8", e);
    } catch (IOException e) {
      throw new BadInput(file + ": expected a file that can be read (" + e + ")", e);
    }
  }
}
