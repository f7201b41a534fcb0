package dev.threeply.blocking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.Headers;
import dev.threeply.api.Response;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import dev.threeply.core.Connection;
import dev.threeply.core.Exchange;
import dev.threeply.core.RequestScope;
import dev.threeply.core.RunningServer;
import dev.threeply.core.Trace;
import dev.threeply.core.Transport;
import dev.threeply.wire.OutputBuffer;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An engine with sockets and a parser of its own can use the shared exchange and runner. */
class ExchangeTest {
  private record InMemory(RequestScope request, Body input, StringBuilder output)
      implements Connection, Transport {
    @Override
    public Task<Optional<ByteBuffer>> readBody() {
      return input.next();
    }

    @Override
    public Task<?> sendContinue() {
      return Task.done(output.append("100|"));
    }

    @Override
    public Task<?> write(ResponseHead head, Body body) {
      return body.text().map(text -> output.append(head.status() + "|" + text));
    }

    @Override
    public Task<?> linger() {
      return Task.done(true);
    }

    @Override
    public void closeIfIdle() {}

    @Override
    public void reset() {
      output.append("reset");
    }

    @Override
    public void sendAndClose(OutputBuffer response) {}
  }

  @Test
  void aRequestIsServedWithoutAnySocket() throws Exception {
    Handler slowEcho =
        request ->
            Task.sleep(Duration.ofMillis(1)).then(_ -> request.body().text()).map(Response::text);
    RequestHead head =
        RequestHead.of(
            "POST",
            "/",
            true,
            Headers.of("Host", "test", "Content-Length", "4", "Expect", "100-continue"));
    try (var server = new RunningServer(Settings.onPort(0))) {
      var client =
          new InMemory(new RequestScope(server, Trace.OFF), Body.of("ping"), new StringBuilder());
      BlockingRunner runner =
          new RunnerFactory(server, Thread::startVirtualThread, Thread::startVirtualThread)
              .runnerFor(client);

      var exchange = new Exchange(client, head, client, false);
      boolean keepAlive = runner.perform(exchange.write(runner.perform(exchange.handle(slowEcho))));

      assertThat(client.output()).hasToString("100|200|ping");
      assertThat(keepAlive).isTrue();
    }
  }

  @Test
  void aClientThatIsAcceptedAfterTheServerHasClosedIsReset() {
    var server = new RunningServer(Settings.onPort(0));
    var client =
        new InMemory(new RequestScope(server, Trace.OFF), Body.empty(), new StringBuilder());
    server.close();

    server.add(client);

    assertThat(client.output()).hasToString("reset");
  }
}
