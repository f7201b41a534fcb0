package dev.threeply.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A task means the same on every engine. */
class TaskTest extends EngineContract {
  private static final Task<String> NEVER = Task.sleep(LONG).map(_ -> "never");

  @Test
  void aSleepNeverEndsEarly() throws IOException {
    Task<Boolean> slept =
        Task.defer(() -> Task.done(System.nanoTime()))
            .then(
                start ->
                    Task.sleep(Duration.ofNanos(2_500_000))
                        .map(_ -> System.nanoTime() - start >= 2_500_000));
    assertThat(answerOf(slept).body()).isEqualTo("true");
  }

  @Test
  void longChainsNeedNoStack() throws IOException {
    Task<Integer> chain = Task.done(0);
    for (int i = 0; i < 100_000; i++) {
      chain = chain.map(count -> count + 1);
    }
    assertThat(answerOf(chain.then(count -> countOn(count, 120_000))).body()).isEqualTo("120000");
  }

  private static Task<Integer> countOn(int count, int last) {
    return count == last
        ? Task.done(count)
        : Task.done(count + 1).timeout(LONG).then(next -> countOn(next, last));
  }

  @Test
  void recoverCatchesOnlyItsKindOfFailure() throws IOException {
    Task<String> failing = Task.blocking(() -> Files.readString(Path.of("no-such-file")));
    Task<String> recovered =
        failing
            .map(_ -> "skipped")
            .recover(TimeoutException.class, _ -> Task.done("wrong"))
            .recover(IOException.class, _ -> Task.done("right"));
    assertThat(answerOf(recovered).body()).isEqualTo("right");
  }

  @Test
  void allRunsItsTasksAtOnceAndKeepsTheirOrder() throws IOException {
    var second = new CompletableFuture<String>();
    Task<String> needsTheSecond = Task.from(() -> second).map(_ -> "a");
    Task<String> releasesTheFirst =
        Task.sleep(Duration.ofMillis(1)).map(_ -> second.complete("")).map(_ -> "b");
    assertThat(answerOf(Task.all(List.of(needsTheSecond, releasesTheFirst))).body())
        .isEqualTo("[a, b]");
  }

  @Test
  void nestedAllsFinishEvenWithOneThread() throws IOException {
    settings.threads(1).workers(1);
    Task<List<String>> inner =
        Task.all(List.of(Task.blocking(() -> "a"), Task.blocking(() -> "b")));
    assertThat(answerOf(Task.blocking(() -> Task.all(List.of(inner, inner)).await())).body())
        .isEqualTo("[[a, b], [a, b]]");
  }

  @Test
  void theFirstFailureInAllCancelsTheRestAndTheyCleanUp() throws IOException {
    var resource = new Samples.Endless();
    Task<String> holding = Task.using(Task.done(resource), _ -> NEVER);
    Task<String> failing =
        Task.sleep(Duration.ofMillis(5)).then(_ -> Task.failed(new HttpException(409, "first")));
    assertThat(
            answerOf(Task.all(List.of(holding, Task.from(CompletableFuture<String>::new), failing)))
                .status())
        .isEqualTo(409);
    assertThat(resource.closes).hasValue(1);
  }

  @Test
  void aTimeoutReachesEveryKindOfWaitAndIs504() throws IOException {
    Task<String> awaiting = Task.blocking(NEVER::await);
    Task<?> all =
        Task.all(List.of(NEVER.timeout(LONG), awaiting, Task.from(CompletableFuture<String>::new)));
    assertThat(answerOf(all.timeout(Duration.ofMillis(20))).status()).isEqualTo(504);
  }

  @Test
  void workGoesOnAfterATimeoutIsRecovered() throws IOException {
    Task<String> fallback = Task.sleep(Duration.ofMillis(1)).map(_ -> "fallback");
    assertThat(answerOf(NEVER.timeout(Duration.ofMillis(5)).recover(_ -> fallback)).body())
        .isEqualTo("fallback");
  }

  @Test
  void aTimeoutEndsTheReadOfARequestBody() throws IOException {
    serve(request -> request.body().text().timeout(Duration.ofMillis(20)).map(Response::text));
    assertThat(connect().send(RawClient.head("POST", "/", "Content-Length: 5")).read().status())
        .isEqualTo(504);
  }

  @Test
  void blockingCodeIsNotPreemptedAndItsLateResultIsClosed() throws IOException {
    var late = new Samples.Endless();
    var running = new CompletableFuture<Body>();
    Task<Body> outlivesItsCancellation =
        Task.blocking(
            () -> {
              running.complete(Body.empty());
              assertThatThrownBy(NEVER::await).isInstanceOf(CancellationException.class);
              return late;
            });
    Task<Body> failing =
        Task.from(() -> running).then(_ -> Task.failed(new HttpException(409, "first")));
    assertThat(answerOf(Task.all(List.of(outlivesItsCancellation, failing))).status())
        .isEqualTo(409);
    assertThat(late.closes).hasValue(1);
  }

  @Test
  void aFailedStageGivesItsOwnCause() throws IOException {
    var failed =
        CompletableFuture.failedFuture(new HttpException(409, "no")).thenApply(value -> value);
    assertThat(answerOf(Task.from(() -> failed)).status()).isEqualTo(409);
  }

  @Test
  void straightLineCodeMayAwaitBodiesFilesAndTimers(@TempDir Path folder) throws IOException {
    settings.workers(1);
    Path file = Files.writeString(folder.resolve("file"), "f".repeat(100_000));
    serve(
        Handler.blocking(
            request -> {
              Task.sleep(Duration.ofMillis(1)).await();
              return Response.text(
                  request.body().text().await() + Body.file(file).text().await().length());
            }));
    assertThat(connect().send(RawClient.post("/", "size ")).read().body()).isEqualTo("size 100000");
  }

  @Test
  void awaitOutsideBlockingCodeFailsAndSaysWhy() throws IOException {
    Task<String> inAStep =
        Task.done(1)
            .map(_ -> Task.done("x").await())
            .recover(cause -> Task.done(cause.getMessage()));
    assertThat(answerOf(inAStep).body()).contains("only directly inside Handler.blocking");
    assertThat(answerOf(Task.blocking(inAStep::await)).body())
        .contains("only directly inside Handler.blocking");
  }
}
