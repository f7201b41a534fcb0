package dev.threeply.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;

class LogsTest {
  @Test
  void aFailureIsOneLineThatNamesWhereItCameFrom() {
    var event = new LogRecord(Level.WARNING, "GET /a\r\nforged line failed");
    event.setThrown(new IllegalStateException("outer", new IOException("inner\nmore")));
    assertThat(new Logs.OneLine().format(event))
        .hasLineCount(1)
        .containsSubsequence(
            "warning: GET /a forged", "outer at ", "LogsTest.java:", "caused by", "inner more");
  }
}
