package dev.threeply.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OnDemandTest {
  @Test
  void theLoopServesOthersWhileAValueIsMadeAndAFailureIsTriedAgain() throws Exception {
    var attempts = new AtomicInteger();
    var begun = new CompletableFuture<Boolean>();
    var release = new CompletableFuture<Boolean>();
    var slow =
        new OnDemand<>(
            Dependency.BACKEND,
            () -> {
              begun.complete(true);
              release.join();
              if (attempts.incrementAndGet() == 1) {
                throw new IOException("out of descriptors");
              }
              return "made";
            });
    Handler handler =
        request ->
            (request.path().equals("/slow") ? slow.task() : Task.done("other")).map(Response::text);
    try (Server server = Engine.named("event-loop").serve(handler, Settings.onPort(0))) {
      var client = new Client(server.url());
      var first = client.getLater("/slow");
      begun.join();
      assertThat(client.get("/").body()).isEqualTo("other");
      release.complete(true);
      assertThat(first.join().statusCode()).isEqualTo(503);
      assertThat(client.get("/slow").body()).isEqualTo("made");
      assertThat(client.get("/slow").body()).isEqualTo("made");
      assertThat(attempts).hasValue(2);
    }
  }
}
