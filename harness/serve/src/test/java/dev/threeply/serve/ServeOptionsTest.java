package dev.threeply.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.api.Settings;
import dev.threeply.api.Timeouts;
import dev.threeply.api.Tracer;
import dev.threeply.formats.input.BadInput;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServeOptionsTest {
  @Test
  void theDefaultsAreTheEnginesOwnAndListenOnLoopback() {
    assertThat(ServeOptions.DEFAULT.settings()).isEqualTo(Settings.builder().build());
    assertThat(ServeOptions.DEFAULT.settings().address().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void everySettingHasAnOption() {
    var given =
        new HashMap<>(
            Map.of(
                "host",
                "127.0.0.2",
                "port",
                "1",
                "share-port",
                "TRUE",
                "backlog",
                "2",
                "max-connections",
                "3",
                "Fetch_Connections",
                "4",
                "threads",
                "5",
                "loops",
                "6",
                "workers",
                " 7"));
    given.putAll(
        Map.of(
            "idle-timeout",
            "1s",
            "read-timeout",
            "2s",
            "write-timeout",
            "3s",
            "fetch-timeout",
            "4s",
            "grace",
            "5s"));
    var timeouts =
        new Timeouts(
            Duration.ofSeconds(1),
            Duration.ofSeconds(2),
            Duration.ofSeconds(3),
            Duration.ofSeconds(4),
            Duration.ofSeconds(5));
    assertThat(ServeOptions.of(given).settings())
        .isEqualTo(
            new Settings(
                new InetSocketAddress("127.0.0.2", 1),
                true,
                2,
                3,
                4,
                5,
                6,
                7,
                timeouts,
                Tracer.OFF));
  }

  @Test
  void anUnknownKeyListsTheKnownOnes() {
    assertThatThrownBy(() -> ServeOptions.of(Map.of("thread", "5")))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("'thread'", "threads, loops");
  }

  @Test
  void printingOptionsShowsNoPassword() {
    assertThat(
            ServeOptions.DEFAULT.with("jdbc-url", "jdbc:postgresql:db?password=hunter2").toString())
        .contains("jdbc-url")
        .doesNotContain("hunter2");
  }
}
