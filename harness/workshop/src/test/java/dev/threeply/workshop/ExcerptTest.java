package dev.threeply.workshop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcerptTest {
  @Test
  void aMethodComesWholeFromTheLineThatItNames() throws IOException {
    Excerpt excerpt = Excerpt.of("loop/EventLoop#runTimers,runInbox");

    assertThat(excerpt.code())
        .startsWith("private void runTimers() {\n  ")
        .contains("}\n\nprivate void runInbox")
        .endsWith("\n}");
    assertThat(Files.readAllLines(Excerpt.find("loop/EventLoop")).get((int) excerpt.line() - 1))
        .contains("void runTimers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"loop/EventLoop#gone", "loop/Gone#run", "../../pom#x", "EventLoop"})
  void whatIsNotThereIsAMistake(String reference) {
    assertThatThrownBy(() -> Excerpt.of(reference)).isInstanceOf(BadInput.class);
  }
}
