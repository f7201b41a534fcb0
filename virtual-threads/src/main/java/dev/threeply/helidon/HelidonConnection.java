package dev.threeply.helidon;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.WholeBody;
import dev.threeply.blocking.BlockingRunner;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Exchange;
import dev.threeply.core.Failures;
import dev.threeply.core.Log;
import dev.threeply.core.Transport;
import dev.threeply.wire.RequestHead;
import io.helidon.common.concurrency.limits.Limit;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import io.helidon.webserver.spi.ServerConnection;
import java.time.Duration;

/** One connection on its virtual thread. Helidon's loop reads each head, and routes it to here. */
record HelidonConnection(
    ServerConnection http1, DeadlineContext context, BlockingRunner runner, Handler handler)
    implements ServerConnection {
  /** Helidon calls one route for all connections. This tells it which one it is serving. */
  private static final ScopedValue<HelidonConnection> CURRENT = ScopedValue.newInstance();

  static void addRoutes(HttpRouting.Builder routes) {
    routes
        .any((request, response) -> CURRENT.get().serve(request, response))
        .error(Throwable.class, (_, response, cause) -> CURRENT.get().refuse(response, cause));
  }

  /** Helidon has waited for the head, and read it. Each wait parks the virtual thread. */
  private void serve(ServerRequest request, ServerResponse out) throws Exception {
    Exchange exchange = exchangeOf(request, out);
    // The thread parks here for the handler's timers and calls, and its carrier serves others.
    Response response = runner.perform(exchange.handle(handler));
    // It parks here until the client has taken the response.
    boolean keepAlive = runner.perform(exchange.write(response));
    if (!keepAlive) {
      throw new CloseConnectionException("the last response has been sent");
    }
    // Back in Helidon's loop, it parks until the client sends again.
    context.dataReader().expectNextRequest();
  }

  private Exchange exchangeOf(ServerRequest request, ServerResponse out) {
    RequestReader reader = context.dataReader();
    RequestHead head = reader.headOf(request);
    Transport transport = HelidonTransport.of(context, head, request, out);
    return new Exchange(context.client, head, transport, reader.available() > 0);
  }

  /** Answers a request that can't be served, and ends Helidon's loop. */
  private void refuse(ServerResponse out, Throwable cause) {
    Response response = Failures.response(cause);
    Failures.log("a request", cause);
    http1.close(false);
    out.headers().clear();
    out.status(response.status())
        .header(HeaderValues.CONNECTION_CLOSE)
        .header(HeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8");
    out.send(((WholeBody) response.body()).content().array());
  }

  /** Helidon's loop returns only after a refusal. Otherwise it ends with an exception. */
  @Override
  public void handle(Limit limit) {
    try (ClientConnection client = context.client) {
      ScopedValue.where(CURRENT, this)
          .call(
              () -> {
                http1.handle(limit);
                client.headArrived();
                return runner.perform(client.linger());
              });
    } catch (CloseConnectionException _) {
      // One side has finished with the connection.
    } catch (Exception | Error failure) {
      Log.warn("a connection failed", failure);
    }
  }

  /** ClientConnection enforces the idle timeout, so Helidon is never told of idle time. */
  @Override
  public Duration idleTime() {
    return Duration.ZERO;
  }

  /** Helidon calls this even after a failed accept. Only RunningServer ends connections. */
  @Override
  public void close(boolean interrupt) {}
}
