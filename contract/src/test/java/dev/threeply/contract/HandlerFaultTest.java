package dev.threeply.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Handlers that never answer, leave a thread interrupted, or fill the heap. */
class HandlerFaultTest extends EngineContract {
  private void serveWithBriefTimeout(Handler handler) throws IOException {
    settings.threads(2).workers(1).timeouts(timeouts("handler", "grace"));
    serve(handler);
  }

  @Test
  void aHandlerThatNeverAnswersGets504AndGivesItsThreadAndSocketBack() throws IOException {
    var resource = new Samples.Endless();
    serveWithBriefTimeout(
        _ -> Task.using(Task.done(resource), _ -> Task.from(CompletableFuture<Response>::new)));
    for (int i = 0; i < 4; i++) {
      connect().send(RawClient.head("GET", "/")).close();
    }
    try (RawClient client = connect()) {
      assertThat(client.get("/?token=secret").status()).isEqualTo(504);
    }
    eventually(() -> assertThat(resource.closes).hasValue(5));
    eventually(() -> assertThat(server.connections()).isZero());
    eventually(
        () -> assertThat(warnings.messages).noneMatch(message -> message.contains("secret")));
  }

  @Test
  void codeThatBlocksIsInterruptedAtTheHandlerTimeoutWhetherDeclaredOrNot() throws IOException {
    var interrupts = new AtomicInteger();
    Callable<Response> sleep =
        () -> {
          try {
            Thread.sleep(LONG);
          } catch (InterruptedException _) {
            interrupts.incrementAndGet();
            Thread.currentThread().interrupt();
          }
          return Response.text("late");
        };
    // The sleep is started afresh if a busy machine used up the timeout before it began.
    serveWithBriefTimeout(
        request ->
            switch (request.path()) {
              case "/declared" -> Task.blocking(sleep);
              case "/step" -> Task.sleep(Duration.ofMillis(1)).map(_ -> sleep.call());
              default -> Task.done(sleep.call());
            });
    for (String path : List.of("/declared", "/undeclared", "/step")) {
      int before = interrupts.get();
      eventually(
          () -> {
            assertThat(connect().get(path).status()).isEqualTo(504);
            assertThat(interrupts).as(path).hasValueGreaterThan(before);
          });
    }
  }

  @Test
  void theClientGets504EvenIfNothingCanStopTheHandler() throws IOException {
    var stuck = new Semaphore(0);
    serveWithBriefTimeout(
        Handler.blocking(
            _ -> {
              stuck.acquireUninterruptibly();
              return Response.text("late");
            }));
    closeLater(stuck::release);
    RawClient client = connect();
    assertThat(client.get("/").status()).isEqualTo(504);
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void theHandlerTimeoutEndsWithTheResponsesHead() throws IOException {
    Duration limit = Duration.ofMillis(500);
    settings.timeouts(new Timeouts(LONG, LONG, LONG, LONG, BRIEF, limit));
    Body slowEnd = () -> Task.sleep(limit.multipliedBy(2)).then(_ -> Body.end());
    serve(_ -> Task.done(Response.ok(Body.of("streamed").followedBy(slowEnd))));
    // On a busy machine the first request may be late, while classes are loaded.
    eventually(() -> assertThat(connect().get("/").body()).isEqualTo("streamed"));
  }

  @Test
  void aHandlerThatLeavesItsThreadInterruptedIsStillAnswered() throws IOException {
    serve(
        request ->
            switch (request.path()) {
              case "/plain" -> Task.done(interrupting(Response.text("ok")));
              case "/blocking" -> Task.blocking(() -> interrupting(Response.text("ok")));
              case "/await" ->
                  Task.blocking(() -> Response.text(interrupting(request.body().text()).await()));
              case "/step" ->
                  Task.done("ok")
                      .map(HandlerFaultTest::interrupting)
                      .then(ok -> Task.sleep(Duration.ofMillis(1)).map(_ -> Response.text(ok)));
              default -> Task.done(Response.ok(request.body().map(HandlerFaultTest::interrupting)));
            });
    RawClient client = connect();
    for (String path : List.of("/plain", "/blocking", "/await", "/step", "/stream", "/plain")) {
      assertThat(client.send(RawClient.post(path, "ok")).read().body()).as(path).isEqualTo("ok");
    }
  }

  @Test
  void anInterruptLeftByClosingAResourceDoesNotSpoilTheNextAnswer() throws IOException {
    AutoCloseable resource = () -> Thread.currentThread().interrupt();
    serve(
        request -> Task.open(() -> resource).then(_ -> request.body().text()).map(Response::text));
    RawClient client = connect();
    for (String body : List.of("first", "second")) {
      assertThat(client.send(RawClient.post("/", body)).read().body()).isEqualTo(body);
    }
  }

  private static <T> T interrupting(T value) {
    Thread.currentThread().interrupt();
    return value;
  }

  @Test
  void aFullHeapReachesTheDefaultHandlerOfUncaughtExceptions() throws IOException {
    var seen = new CopyOnWriteArrayList<Throwable>();
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    closeLater(() -> Thread.setDefaultUncaughtExceptionHandler(before));
    Thread.setDefaultUncaughtExceptionHandler((_, failure) -> seen.add(failure));
    var full = new OutOfMemoryError("Java heap space");
    Callable<Response> fail =
        () -> {
          throw full;
        };
    serve(
        request ->
            switch (request.path()) {
              case "/plain" -> Task.done(fail.call());
              case "/step" ->
                  Task.done(1).map(_ -> fail.call()).recover(_ -> Task.done(Response.of(200)));
              case "/stage" -> Task.from(() -> CompletableFuture.failedFuture(full));
              default -> Task.blocking(fail).recover(_ -> Task.done(Response.of(200)));
            });
    for (String path : List.of("/plain", "/step", "/stage", "/blocking")) {
      seen.clear();
      connect().get(path);
      assertThat(seen).as(path).contains(full);
    }
  }

  @Test
  void aHandlerMayUseJavaSerialization() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(new ArrayList<>(List.of("kept")));
    }
    Task<Object> read =
        Task.blocking(
            () ->
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
    assertThat(answerOf(read).body()).isEqualTo("[kept]");
  }
}
