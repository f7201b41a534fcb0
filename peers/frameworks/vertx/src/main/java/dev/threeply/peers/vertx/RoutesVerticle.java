package dev.threeply.peers.vertx;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Tuple;
import java.util.stream.Stream;

/** The routes of one event loop. Only the query holds a thread, because JDBC can only block. */
final class RoutesVerticle extends VerticleBase {
  private static final int LONGEST_WAIT_MS = 60_000;
  private static final int MOST_CALLS = 100;

  /** As many as the engines have. The default of 5 would be the limit in every test. */
  private static final int BACKEND_CONNECTIONS = 4096;

  private static final String QUERY =
      "SELECT (SELECT name || ' <' || email || '>' FROM threeply_users WHERE id = ?), pg_sleep(?)";

  private final HttpServerOptions listening;
  private final String upstream;
  private final Pool database;

  RoutesVerticle(HttpServerOptions listening, String upstream, Pool database) {
    this.listening = listening;
    this.upstream = upstream;
    this.database = database;
  }

  @Override
  public Future<?> start() {
    WebClient client =
        WebClient.create(
            vertx, new WebClientOptions(), new PoolOptions().setHttp1MaxSize(BACKEND_CONNECTIONS));
    Router router = Router.router(vertx);
    router.get("/hello").handler(this::hello);
    router.get("/delay").handler(this::delay);
    router.get("/backend").handler(request -> backend(request, client));
    router.get("/user").handler(this::user);
    router.get("/").handler(this::hello);
    return vertx.createHttpServer(listening).requestHandler(router).listen();
  }

  private void hello(RoutingContext request) {
    answer(request, "Hello World");
  }

  private void delay(RoutingContext request) {
    int ms = number(request, "ms", 100, 0, LONGEST_WAIT_MS);
    // Vert.x refuses a timer of 0 ms.
    Future<Void> waited = ms == 0 ? Future.succeededFuture() : vertx.timer(ms);
    waited.onComplete(_ -> answer(request, "Waited " + ms + " ms"), request::fail);
  }

  private void backend(RoutingContext request, WebClient client) {
    int calls = number(request, "calls", 3, 1, MOST_CALLS);
    int ms = number(request, "ms", 100, 0, LONGEST_WAIT_MS);
    Future<?> done =
        Boolean.parseBoolean(request.queryParams().get("parallel"))
            ? Future.all(Stream.generate(() -> call(client, ms)).limit(calls).toList())
            : inTurn(client, ms, calls);
    done.onComplete(_ -> answer(request, calls + " calls"), request::fail);
  }

  private Future<Void> inTurn(WebClient client, int ms, int left) {
    return left == 1
        ? call(client, ms)
        : call(client, ms).compose(_ -> inTurn(client, ms, left - 1));
  }

  private Future<Void> call(WebClient client, int ms) {
    return client
        .getAbs(upstream + "/delay?ms=" + ms)
        .send()
        .expecting(HttpResponseExpectation.SC_OK)
        .mapEmpty();
  }

  private void user(RoutingContext request) {
    int id = number(request, "id", 1, 0, Integer.MAX_VALUE);
    double seconds = number(request, "ms", 0, 0, LONGEST_WAIT_MS) / 1e3;
    database
        .preparedQuery(QUERY)
        .execute(Tuple.of(id, seconds))
        .onFailure(request::fail)
        .onSuccess(
            rows -> {
              String user = rows.iterator().next().getString(0);
              if (user == null) {
                request.fail(404);
              } else {
                answer(request, user);
              }
            });
  }

  private static void answer(RoutingContext request, String line) {
    request
        .response()
        .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
        .end(line + "\n");
  }

  private static int number(
      RoutingContext request, String name, int byDefault, int least, int most) {
    String text = request.queryParams().get(name);
    try {
      int value = text == null ? byDefault : Integer.parseInt(text);
      if (value < least || value > most) {
        throw new HttpException(400);
      }
      return value;
    } catch (NumberFormatException e) {
      throw new HttpException(400, e);
    }
  }
}
