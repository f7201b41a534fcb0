package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadsTest {
  private static final InstalledServer ENGINE =
      new InstalledServer("event-loop", "", "", null, null);

  @TempDir Path folder;

  private Path file(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), name);
  }

  private LaunchRequest jar(String classPath) throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    Path jar = file("app/app.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return LaunchRequest.of(ENGINE).handler(jar).build();
  }

  @Test
  void aJarGoesFirstWithItsLibrariesAndNothingElse() throws IOException {
    file("app/lib/a.jar");
    file("app/more jars/b.jar");
    file("app/lib/notes.txt");
    file("app/secrets.env");
    assertThat(Uploads.of(jar("more%20jars/b.jar absent.jar")).keySet())
        .containsExactly("app.jar", "more jars/b.jar", "lib/a.jar");
  }

  @Test
  void aLibraryOutsideTheJarsFolderIsRefused() throws IOException {
    file("elsewhere.jar");
    LaunchRequest launch = jar("../elsewhere.jar");
    assertThatThrownBy(() -> Uploads.of(launch)).hasMessageContaining("move it into");
  }

  @Test
  void tooMuchIsRefusedBeforeItIsRead() throws IOException {
    try (var huge = new RandomAccessFile(file("app/lib/huge.jar").toFile(), "rw")) {
      huge.setLength(300L << 20);
    }
    LaunchRequest launch = jar("");
    assertThatThrownBy(() -> Uploads.of(launch)).hasMessageContaining("limit of 256 MiB");
  }
}
