package dev.threeply.compare.scenario;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * A user's service, as far as its jar tells.
 *
 * @param name the file's name, in a form that suits a scenario and a peer
 */
public record ServiceJar(Path file, String name, boolean isSpringBoot) {
  public static ServiceJar read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInput(file + ": no such file: give the path of the service's jar");
    }
    if (file.toAbsolutePath().toString().matches("(?s).*(\\{\\{|\\p{Cntrl}).*")) {
      throw new BadInput("the jar's path holds {{ or a control character: rename it");
    }
    try (var jar = new JarFile(file.toFile())) {
      Attributes manifest =
          Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
      if (manifest.getValue(Attributes.Name.MAIN_CLASS) == null) {
        throw new BadInput(
            file + " names no Main-Class: give the jar that 'java -jar' runs, not a plain one");
      }
      boolean isSpringBoot =
          manifest.getValue("Spring-Boot-Version") != null
              || jar.getEntry("org/springframework/boot/SpringApplication.class") != null;
      return new ServiceJar(file.toAbsolutePath().normalize(), nameOf(file), isSpringBoot);
    } catch (IOException e) {
      throw new BadInput(
          file + " is no jar that can be read (" + e.getMessage() + "): check the path", e);
    }
  }

  private static String nameOf(Path file) {
    String name =
        String.valueOf(file.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceFirst("\\.[jw]ar$", "")
            .replaceAll("[^\\w.-]+", "-")
            .replaceAll("^[^a-z0-9]+|-+$", "");
    return name.isEmpty() ? "service" : name.substring(0, Math.min(name.length(), 40));
  }
}
