package dev.threeply.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFolderTest {
  @TempDir Path temporary;

  /** A process that holds a folder until it is killed. */
  static final class Owner {
    static void main() throws IOException {
      System.out.println(TempFolder.create("test").write("a/b.txt", new byte[1]));
      TempFolder.deleteAbandoned();
      System.out.println("tidied");
      System.in.read();
    }
  }

  @Test
  void aFolderIsDeletedOnlyOnceItsProcessHasGoneAndNothingElseIs() throws Exception {
    Path users =
        Files.writeString(
            Files.createDirectory(temporary.resolve("threeply-0.1.0")).resolve("results.csv"),
            "mine");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process owner =
        new ProcessBuilder(
                java,
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .start();
    try {
      Path file = Path.of(owner.inputReader(UTF_8).readLine());
      assertThat(owner.inputReader(UTF_8).readLine()).isEqualTo("tidied");
      Files.createSymbolicLink(file.resolveSibling("link"), users.getParent());
      TempFolder.deleteAbandonedIn(temporary);
      assertThat(file).exists();
    } finally {
      owner.destroyForcibly().waitFor();
    }
    TempFolder.deleteAbandonedIn(temporary);
    assertThat(temporary.toFile().list()).containsExactly("threeply-0.1.0");
    assertThat(users).hasContent("mine");
  }
}
