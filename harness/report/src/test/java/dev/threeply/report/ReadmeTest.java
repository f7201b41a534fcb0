package dev.threeply.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadmeTest {
  @Test
  void itsGridIsTakenFromTheReferenceReport() throws IOException {
    List<String> grid =
        Files.readAllLines(Path.of("../../README.md")).stream()
            .dropWhile(line -> !line.startsWith("| Situation |"))
            .takeWhile(line -> line.startsWith("|"))
            .toList();
    assertThat(grid).hasSizeGreaterThan(2);
    assertThat(Files.readAllLines(Path.of("../../results/reference/report.md"))).containsAll(grid);
  }
}
