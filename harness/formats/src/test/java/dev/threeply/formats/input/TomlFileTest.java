package dev.threeply.formats.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TomlFileTest {
  @TempDir Path folder;

  private static TomlTable toml(String text) {
    return TomlFile.parse("a.toml", text);
  }

  @Test
  void aFileFromWindowsReadsLikeAnyOther() throws IOException {
    Path file =
        Files.writeString(folder.resolve("a.toml"), "\uFEFF\r\nname = \"é\"\r\nn = 1_000\r\n");
    TomlTable table = TomlFile.read(file);
    assertThat(table.get("name").text()).isEqualTo("é");
    assertThat(table.get("n").integer(1, 1_000)).isEqualTo(1_000);
  }

  @Test
  void aFileThatCannotBeReadSaysWhy() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide.toml"), "a = 1", UTF_16);
    Path huge = Files.writeString(folder.resolve("huge.toml"), "#".repeat((1 << 20) + 1));
    assertThatThrownBy(() -> TomlFile.read(wide)).hasMessageContaining("save it again as UTF-8");
    assertThatThrownBy(() -> TomlFile.read(huge)).hasMessageContaining("limit of 1 MiB");
    assertThatThrownBy(() -> TomlFile.read(folder.resolve("no"))).hasMessageContaining("no such");
    assertThatThrownBy(() -> TomlFile.read(folder)).isInstanceOf(BadInput.class);
  }

  @Test
  void brokenSyntaxNamesTheLineAndNotItsText() {
    assertThatThrownBy(() -> toml("a = 1\nb = hunter2\n"))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("a.toml, line 2: not valid TOML")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> toml("a = " + "[".repeat(100_000))).isInstanceOf(BadInput.class);
  }

  @Test
  void anUnknownKeyGetsTheOneThatWasMeantOrElseAll() {
    assertThatThrownBy(() -> toml("Max-Connection = 1").allowOnly("name", "max_connections"))
        .hasMessage("a.toml: Max-Connection: unknown key: expected max_connections");
    assertThatThrownBy(() -> toml("colour = 1").allowOnly("name", "routes"))
        .hasMessage("a.toml: colour: unknown key: expected one of name, routes");
  }

  @Test
  void aMistakeNamesTheFileTheWholeKeyAndWhatWasExpected() {
    TomlTable second =
        toml("[[level]]\nn = 1\n[[level]]\nn = 1.5").get("level").list().get(1).table();
    assertThatThrownBy(() -> second.get("n").integer(1, 9))
        .hasMessage("a.toml: level[2].n: expected a whole number from 1 to 9, not 1.5");
    assertThatThrownBy(() -> second.get("name").text())
        .hasMessage("a.toml: level[2].name: missing: expected text in quotes");
  }

  @Test
  void aNumberTooLargeForAnIntDoesNotWrapAround() {
    assertThatThrownBy(() -> toml("n = 4294967297").get("n").integer(1, 9))
        .isInstanceOf(BadInput.class);
  }

  @Test
  void aScalarReadsAsItWouldBeTypedAfterAnOption() {
    TomlTable table = toml("a = 2e3\nb = 0.5\nc = true\nd = \"x\"\ne = 9007199254740993");
    assertThat(table.keys().stream().map(key -> table.get(key).scalar()))
        .containsExactly("2000", "0.5", "true", "x", "9007199254740993");
  }
}
