package dev.threeply.workshop.exercise;

import static dev.threeply.workshop.exercise.ExerciseRig.LONG_WAIT;
import static dev.threeply.workshop.exercise.ExerciseRig.SHORT_WAIT;
import static dev.threeply.workshop.exercise.ExerciseRig.require;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.api.Body;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.workshop.Gauge;
import dev.threeply.workshop.exercise.ExerciseRig.CheckFailure;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What each exercise must do. The backend's answers are random, so they can't be guessed. */
final class Checks {
  private static final int BACKEND_CALLS = 5;
  private static final int CLIENTS = 30;

  private Checks() {}

  static void unblock(ExerciseRig rig) throws CheckFailure, InterruptedException {
    var asked = new CompletableFuture<Boolean>();
    var price = new CompletableFuture<String>();
    rig.backend(
        _ -> {
          asked.complete(true);
          return Task.from(() -> price).map(Response::text);
        });
    rig.expect("up", rig.get("health"));
    var order = rig.get("price");
    rig.awaitCall(asked, order);
    rig.expectPromptly(
        "up", rig.get("health"), "/health got no answer while another client waited for a price.");
    price.complete(randomText());
    rig.expect(price.join(), order);
  }

  static void parallel(ExerciseRig rig) throws CheckFailure, InterruptedException {
    List<String> paths = List.of("/flight", "/hotel", "/car");
    String trip = randomText();
    var all = new CompletableFuture<Boolean>();
    var first = new CompletableFuture<Boolean>();
    Set<String> asked = ConcurrentHashMap.newKeySet();
    rig.backend(
        request -> {
          first.complete(true);
          if (asked.add(request.path()) && asked.containsAll(paths)) {
            all.complete(true);
          }
          Duration lastFirst = Duration.ofMillis(50L * (2 - paths.indexOf(request.path())));
          return Task.from(() -> all)
              .then(_ -> Task.sleep(lastFirst))
              .map(_ -> Response.text(trip + request.path()));
        });
    var page = rig.get("trip");
    rig.awaitCall(first, page);
    rig.within(
        SHORT_WAIT,
        all,
        "One call starts only after another has been answered. Making a task doesn't start it, and await() performs just the one task, to its end.");
    List<String> parts = paths.stream().map(path -> trip + path).toList();
    List<String> got = List.of(rig.within(LONG_WAIT, page, "No answer came.").body().split(" "));
    require(
        got.equals(parts) || !Set.copyOf(got).equals(Set.copyOf(parts)),
        "All three answers are there, but not in the order flight, hotel, car.");
    rig.expect(String.join(" ", parts), page);
  }

  static void protect(ExerciseRig rig) throws CheckFailure, InterruptedException {
    for (int i = 0; i <= 2 * BACKEND_CALLS; i++) {
      // Half fail with a status, and half break off in the body.
      Body broken = () -> Task.failed(new HttpException(410, "broken off on purpose"));
      Response failure =
          i % 2 == 0 ? Response.of(500) : Response.ok(Body.of("par").followedBy(broken));
      rig.backend(_ -> Task.done(failure));
      String leak =
          "After %d failed calls, no more calls get through. Each failure uses up one of the five places, because it is not given back when an exception is thrown."
              .formatted(i);
      var answer = rig.get("stock");
      int status =
          i == 0
              ? rig.within(LONG_WAIT, answer, "No answer came.").statusCode()
              : rig.within(SHORT_WAIT, answer, leak).statusCode();
      require(i == 0 || status != 503, leak);
      require(
          status == 502,
          "When the backend fails, the status should be 502, and was " + status + ".");
    }
    var gauge = new Gauge();
    var go = new CompletableFuture<String>();
    rig.backend(_ -> gauge.during(Task.from(() -> go)).map(Response::text));
    var answers = Stream.generate(() -> rig.get("stock")).limit(CLIENTS).toList();
    // Once five calls have arrived, the backend holds them for half a second, to see if more come.
    long deadline = System.nanoTime() + SHORT_WAIT.toNanos();
    while (gauge.most() < BACKEND_CALLS && System.nanoTime() - deadline < 0) {
      Thread.sleep(10);
    }
    go.completeOnTimeout(randomText(), 500, MILLISECONDS);
    for (var answer : answers) {
      if (rig.within(
                  LONG_WAIT,
                  answer,
                  "A client never got an answer. Does every call give its place back?")
              .statusCode()
          != 503) {
        rig.expect(go.join(), answer);
      }
    }
    require(
        gauge.most() < CLIENTS,
        "The backend had all %d calls at once, so nothing holds them back. All requests must share one limit: one that is made inside handle() is new for each request."
            .formatted(CLIENTS));
    require(
        gauge.most() == BACKEND_CALLS,
        "The backend can take five calls at once, and your limit let %d through."
            .formatted(gauge.most()));
  }

  static void deadline(ExerciseRig rig) throws CheckFailure, InterruptedException {
    String tips = randomText();
    var called = new CompletableFuture<Boolean>();
    rig.backend(
        _ -> {
          called.complete(true);
          return Task.sleep(Duration.ofMillis(200)).map(_ -> Response.text(tips));
        });
    rig.within(LONG_WAIT, rig.get("page"), "No answer came."); // the first call loads classes
    var page = rig.get("page");
    rig.awaitCall(called, page);
    require(
        !rig.within(LONG_WAIT, page, "No answer came.").body().strip().equals("Tips: none"),
        "The tips came after 200 ms, and your handler gave up on them. They may take one second.");
    rig.expect("Tips: " + tips, page);

    rig.backend(_ -> Task.from(CompletableFuture<Response>::new));
    var silent = rig.get("page");
    rig.within(
        SHORT_WAIT,
        silent,
        "When the backend never answers, your handler doesn't give up after one second.");
    rig.expect("Tips: none", silent);

    Body never = () -> Task.from(CompletableFuture<Optional<ByteBuffer>>::new);
    rig.backend(_ -> Task.done(Response.ok(Body.of("half").followedBy(never))));
    var stalled = rig.get("page");
    rig.within(
        SHORT_WAIT,
        stalled,
        "Your timeout covers the fetch, which ends when the headers arrive. It doesn't cover reading the body, so a backend that stalls there still holds the page up.");
    rig.expect("Tips: none", stalled);
  }

  static void relay(ExerciseRig rig) throws CheckFailure, InterruptedException {
    List<String> lines = List.of(randomText(), randomText());
    var asked = new CompletableFuture<Boolean>();
    var seen = new CompletableFuture<Boolean>();
    Body second = Body.of(lines.getLast() + "\n");
    Body held = () -> Task.from(() -> seen).then(_ -> second.next());
    rig.backend(
        _ -> {
          asked.complete(true);
          return Task.done(Response.ok(Body.of(lines.getFirst() + "\n").followedBy(held)));
        });
    var report =
        rig.get("report", BodyHandlers.ofLines())
            .thenApplyAsync(
                response -> response.body().peek(_ -> seen.complete(true)).toList(),
                Thread::startVirtualThread);
    rig.awaitCall(asked, report);
    rig.within(
        SHORT_WAIT,
        seen,
        "The client gets nothing until the backend has sent its last line. Your handler collects the whole body before it answers.");
    require(
        rig.within(LONG_WAIT, report, "The report never ends.").equals(lines),
        "The report is not what the backend sent.");
  }

  private static String randomText() {
    return UUID.randomUUID().toString().substring(0, 8);
  }
}
