package dev.threeply.workshop.exercise;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Task;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** A learner's handler on one engine, between a client and a backend that a check scripts. */
final class ExerciseRig implements AutoCloseable {
  /**
   * How long to wait for what should come at once. Only a handler that fails makes us wait it out.
   */
  static final Duration SHORT_WAIT = Duration.ofSeconds(3);

  /** For what must come in the end, however busy the machine is. */
  static final Duration LONG_WAIT = Duration.ofSeconds(20);

  /** The handler doesn't do what the exercise asks. */
  static final class CheckFailure extends Exception {
    private static final long serialVersionUID = 1;

    CheckFailure(String message) {
      super(message);
    }
  }

  private final Cleanup cleanup = new Cleanup();
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final HandlerMonitor monitor;
  private final URI url;
  private volatile Handler backend = _ -> Task.done(Response.of(404));

  ExerciseRig(String engine, Path file, String className) throws IOException {
    monitor = new HandlerMonitor(className);
    try {
      cleanup.add(client::shutdownNow);
      ServeOptions options = ServeOptions.DEFAULT.with("port", 0).with("grace", "20ms");
      Server upstream =
          Engine.named("event-loop").serve(request -> backend.handle(request), options.settings());
      cleanup.add(upstream);
      // With so many threads and workers, only the handler can limit the calls to the backend.
      options = options.with("engine", engine).with("threads", 40).with("workers", 40);
      options = options.with("handler", file).with("upstream", upstream.url());
      url = cleanup.add(Serving.wrapped(options, monitor::watching)).url();
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  void backend(Handler script) {
    backend = script;
  }

  CompletableFuture<HttpResponse<String>> get(String path) {
    return get(path, BodyHandlers.ofString());
  }

  <T> CompletableFuture<HttpResponse<T>> get(String path, HttpResponse.BodyHandler<T> body) {
    return client.sendAsync(HttpRequest.newBuilder(url.resolve(path)).build(), body);
  }

  /** Waits for a result. If the handler fails first, that is reported in place of the message. */
  <T> T within(Duration time, CompletableFuture<T> result, String otherwise)
      throws CheckFailure, InterruptedException {
    String failure = null;
    try {
      CompletableFuture.anyOf(result, monitor.mistake()).get(time.toMillis(), MILLISECONDS);
    } catch (TimeoutException _) {
      failure = otherwise;
    } catch (ExecutionException _) {
      failure = "The connection broke before the response was complete.";
    }
    if (monitor.mistake().isDone()) {
      failure = monitor.mistake().join();
    }
    if (failure != null) {
      throw new CheckFailure(failure);
    }
    return result.join();
  }

  /** Waits until the backend is called for a request, which must not be answered before. */
  void awaitCall(CompletableFuture<?> called, CompletableFuture<?> answer)
      throws CheckFailure, InterruptedException {
    within(
        LONG_WAIT,
        CompletableFuture.anyOf(called, answer),
        "Your handler neither answers nor calls the backend.");
    require(
        called.isDone(),
        "Your handler answers without calling the backend. Making a task doesn't run it: it must be part of the task that you return.");
  }

  /** Expects an answer at once, and else says which line blocks the engine's thread. */
  void expectPromptly(String text, CompletableFuture<HttpResponse<String>> answer, String otherwise)
      throws CheckFailure, InterruptedException {
    try {
      within(SHORT_WAIT, answer, otherwise);
    } catch (CheckFailure e) {
      throw new CheckFailure(e.getMessage() + monitor.blockingLine().map(" "::concat).orElse(""));
    }
    expect(text, answer);
  }

  void expect(String text, CompletableFuture<HttpResponse<String>> answer)
      throws CheckFailure, InterruptedException {
    HttpResponse<String> response = within(LONG_WAIT, answer, "No answer came.");
    String body = response.body().strip();
    require(
        response.statusCode() == 200 && body.equals(text),
        "The answer should be 200 \"%s\", and was %s \"%.80s\"."
            .formatted(text, response.statusCode(), body));
  }

  static void require(boolean condition, String otherwise) throws CheckFailure {
    if (!condition) {
      throw new CheckFailure(otherwise);
    }
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
