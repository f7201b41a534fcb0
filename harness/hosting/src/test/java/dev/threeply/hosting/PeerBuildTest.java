package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class PeerBuildTest {
  private static Host host;
  @TempDir Path folder;

  @BeforeAll
  static void open() {
    host = Host.local();
  }

  @AfterAll
  static void close() {
    host.close();
  }

  private String peerBuiltBy(String program, String script) throws IOException {
    Files.writeString(folder.resolve("source"), "1.0");
    String description =
        """
        name = "shop"
        command = ["sh", "product", "{{port}}"]
        version = ["cat", "product"]
        install = "ask for it"
        build = { command = ["%s", "-c", "%s"], sources = ["source"], product = "product" }
        """
            .formatted(program, script);
    return Files.writeString(folder.resolve("shop.toml"), description).toString();
  }

  @Test
  void aPeerIsBuiltOnceAndAgainWhenItsSourceChanges() throws IOException {
    String peer = peerBuiltBy("sh", "cp source product; echo built >> builds");
    assertThat(host.serverNamed(peer).version()).isEqualTo("1.0");
    assertThat(host.serverNamed(peer).version()).isEqualTo("1.0");
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(1);

    Files.setLastModifiedTime(folder.resolve("product.built"), FileTime.from(Instant.EPOCH));
    Files.writeString(folder.resolve("source"), "2.0");
    assertThat(host.serverNamed(peer).version()).isEqualTo("2.0");
  }

  @Test
  void aFailedBuildNamesItsErrorAndItsProductIsNeverUsed() throws IOException {
    String peer = peerBuiltBy("sh", "cp source product; echo error: no disk; echo bye; exit 1");
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(host.serverNamed(peer).missing())
          .startsWith("shop could not be built: error: no disk; run 'sh -c");
    }
  }

  @Test
  void aBuildThatMakesNothingIsReported() throws IOException {
    assertThat(host.serverNamed(peerBuiltBy("sh", "true")).missing()).contains("did not make");
  }

  @Test
  void aMissingBuildToolIsNamedInOneLine() throws IOException {
    assertThat(host.serverNamed(peerBuiltBy("no-such-tool", "")).missing())
        .isEqualTo("shop needs no-such-tool to be built: ask for it");
  }
}
