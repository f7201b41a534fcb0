package dev.threeply.workshop.exercise;

import static dev.threeply.workshop.exercise.ExerciseRig.LONG_WAIT;
import static dev.threeply.workshop.exercise.ExerciseRig.SHORT_WAIT;
import static dev.threeply.workshop.exercise.ExerciseRig.expect;
import static dev.threeply.workshop.exercise.ExerciseRig.require;
import static dev.threeply.workshop.exercise.ExerciseRig.within;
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
import java.util.stream.Collectors;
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
    expect("up", rig.get("health"));
    var order = rig.get("price");
    within(LONG_WAIT, asked, "the backend was never asked for the price");
    var health = rig.get("health");
    within(SHORT_WAIT, health, "/health got no answer while a price was awaited");
    expect("up", health);
    price.complete(randomText());
    expect(price.join(), order);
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
    within(LONG_WAIT, first, "the backend was never called");
    within(SHORT_WAIT, all, "one call waits for another's answer");
    expect(paths.stream().map(path -> trip + path).collect(Collectors.joining(" ")), page);
  }

  static void protect(ExerciseRig rig) throws CheckFailure, InterruptedException {
    for (int i = 0; i <= 2 * BACKEND_CALLS; i++) {
      // Half fail with a status, and half break off in the body.
      Body broken = () -> Task.failed(new HttpException(410, "broken off on purpose"));
      Response failure =
          i % 2 == 0 ? Response.of(500) : Response.ok(Body.of("par").followedBy(broken));
      rig.backend(_ -> Task.done(failure));
      int status =
          within(LONG_WAIT, rig.get("stock"), "after failed calls, a request hangs").statusCode();
      require(
          status == 502,
          "after " + i + " failed calls, a request got " + status + " in place of the 502");
    }
    var gauge = new Gauge();
    var go = new CompletableFuture<String>();
    rig.backend(_ -> gauge.during(Task.from(() -> go)).map(Response::text));
    var answers = Stream.generate(() -> rig.get("stock")).limit(CLIENTS).toList();
    // Once the five are there, any sixth gets half a second to show up.
    long deadline = System.nanoTime() + SHORT_WAIT.toNanos();
    while (gauge.most() < BACKEND_CALLS && System.nanoTime() - deadline < 0) {
      Thread.sleep(10);
    }
    go.completeOnTimeout(randomText(), 500, MILLISECONDS);
    for (var answer : answers) {
      if (within(LONG_WAIT, answer, "a client never got an answer").statusCode() != 503) {
        expect(go.join(), answer);
      }
    }
    require(gauge.most() <= BACKEND_CALLS, "the backend had " + gauge.most() + " calls at once");
    require(
        gauge.most() == BACKEND_CALLS,
        "the backend can take five calls at once, and got " + gauge.most());
  }

  static void deadline(ExerciseRig rig) throws CheckFailure, InterruptedException {
    String tips = randomText();
    rig.backend(_ -> Task.done(Response.text(tips)));
    within(LONG_WAIT, rig.get("page"), "no answer came"); // the first call loads classes
    rig.backend(_ -> Task.sleep(Duration.ofMillis(200)).map(_ -> Response.text(tips)));
    expect("Tips: " + tips, rig.get("page"));

    rig.backend(_ -> Task.from(CompletableFuture<Response>::new));
    var silent = rig.get("page");
    within(SHORT_WAIT, silent, "with a silent backend, the page doesn't come");
    expect("Tips: none", silent);

    Body never = () -> Task.from(CompletableFuture<Optional<ByteBuffer>>::new);
    rig.backend(_ -> Task.done(Response.ok(Body.of("half").followedBy(never))));
    var stalled = rig.get("page");
    within(SHORT_WAIT, stalled, "when the backend stalls in its body, the page doesn't come");
    expect("Tips: none", stalled);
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
    within(LONG_WAIT, asked, "the backend was never asked for the report");
    within(SHORT_WAIT, seen, "the first line doesn't come until the backend has sent the last");
    require(
        within(LONG_WAIT, report, "the report never ends").equals(lines),
        "the report is not what the backend sent");
  }

  private static String randomText() {
    return UUID.randomUUID().toString().substring(0, 8);
  }
}
