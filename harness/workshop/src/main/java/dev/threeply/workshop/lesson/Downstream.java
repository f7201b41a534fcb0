package dev.threeply.workshop.lesson;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Task;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.workshop.Gauge;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;

final class Downstream implements Lesson {
  private static final Duration PATIENCE = Duration.ofMillis(250);

  /** The most calls that the backend had at once, and the median latency of a greeting. */
  private record BackendLoad(double calls, double greeting) {}

  @Override
  public Outline outline() {
    return new Outline(
        "downstream",
        "The pool was your limiter: cascades, semaphores, timeouts",
        "A backend is in trouble, and takes 200 ms for each call. Our service calls it for eight times as many clients as its pool has threads. It also has a greeting, which needs no backend. Then the service moves to virtual threads, first as it is and then guarded.",
        List.of("workshop/lesson/Downstream#call,guarded"),
        new Prediction(
            "What does the move to virtual threads do to the backend?",
            List.of(
                "nothing: the code is the same",
                "it gets many more calls at once",
                "it gets fewer calls at once"),
            1),
        "the virtual threads have a limit from the start");
  }

  private static Response call(URI backend) throws Exception {
    Task<String> answer = Task.fetch(backend).then(reply -> reply.body().text());
    return Response.text(answer.timeout(Duration.ofSeconds(2)).await());
  }

  private static Response guarded(URI backend, Semaphore limit) throws Exception {
    if (!limit.tryAcquire(PATIENCE.toMillis(), MILLISECONDS)) {
      return Response.text(503, "busy: try again later\n");
    }
    try {
      return call(backend);
    } finally {
      limit.release();
    }
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    int clients = resources.connections(400, LessonResources.MOST_SOCKETS_EACH);
    int threads = clients / 8;
    BackendLoad pool = measure(resources, "thread-pool", clients, Optional.empty());
    BackendLoad virtual =
        measure(
            resources,
            "virtual-threads",
            clients,
            resources.hasCause ? Optional.empty() : Optional.of(new Semaphore(threads)));
    BackendLoad guarded =
        measure(resources, "virtual-threads", clients, Optional.of(new Semaphore(threads)));
    var calls = new LinkedHashMap<String, Double>();
    var greetings = new LinkedHashMap<String, Double>();
    for (var seen :
        List.of(
            Map.entry("pool", pool),
            Map.entry("virtual", virtual),
            Map.entry("virtual, guarded", guarded))) {
      calls.put(seen.getKey(), seen.getValue().calls());
      greetings.put(seen.getKey(), seen.getValue().greeting());
    }
    resources.output.bars("Most calls at once on the backend", "calls", calls);
    resources.output.bars("Median latency of the greetings", "ms", greetings);

    resources.output.say(
        "The pool held the backend to %s calls at once. Its price was a cascade: every thread waited for the backend, so a greeting took %s ms.",
        pool.calls(), pool.greeting());
    resources.output.say(
        "Virtual threads answered greetings in %s ms, and put %s calls at once on a backend that was already slow. A semaphore brings the limit back for that dependency alone (%s calls), a timed acquire turns the surplus away, and a timeout bounds each call.",
        virtual.greeting(), virtual.calls(), guarded.calls());
    return List.of(
        new Claim(
            "without the pool, the backend gets over three times the calls at once",
            virtual.calls() > 3 * pool.calls(),
            Claim.BUSY),
        new Claim(
            "a semaphore restores the limit, and leaves the greetings fast",
            guarded.calls() <= threads && guarded.greeting() < pool.greeting() / 4,
            Claim.BUSY));
  }

  private static BackendLoad measure(
      LessonResources resources, String engine, int clients, Optional<Semaphore> limit)
      throws Exception {
    var gauge = new Gauge();
    Handler slow =
        _ -> gauge.during(Task.sleep(Duration.ofMillis(200))).map(_ -> Response.text("ok\n"));
    try (Server backend = resources.serve(resources.options("event-loop"), slow)) {
      Handler order =
          Handler.blocking(
              _ -> limit.isPresent() ? guarded(backend.url(), limit.get()) : call(backend.url()));
      Handler service =
          request ->
              request.path().equals("/hello")
                  ? Task.done(Response.text("Hello\n"))
                  : order.handle(request);
      try (Server server =
          resources.serve(resources.options(engine).with("threads", clients / 8), service)) {
        Figures greetings =
            LessonResources.fastRouteBeside(
                LessonResources.plan(server.url(), "order", clients), server.url());
        return new BackendLoad(gauge.most(), greetings.latency().percentileMs(50));
      }
    }
  }
}
