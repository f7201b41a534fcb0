package dev.threeply.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BackendTest {
  @Test
  void itTurnsSlowAndRecovers() throws Exception {
    try (Backend backend = Backend.start(Jvm.plain(), ServeOptions.DEFAULT)) {
      var client = new Client(backend.url());
      assertThat(client.get("/hello").statusCode()).isEqualTo(200);

      backend.slowBy(Duration.ofHours(1));
      await()
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> askBriefly(client))
                      .isInstanceOf(HttpTimeoutException.class));

      backend.slowBy(Duration.ZERO);
      await()
          .atMost(Duration.ofSeconds(30))
          .ignoreExceptions()
          .until(() -> askBriefly(client) == 200);
    }
  }

  private static int askBriefly(Client client) throws Exception {
    return client.send(client.request("/hello").timeout(Duration.ofMillis(300))).statusCode();
  }
}
