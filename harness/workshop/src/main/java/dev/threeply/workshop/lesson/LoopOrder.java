package dev.threeply.workshop.lesson;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.serve.ServeOptions;
import dev.threeply.workshop.Caller;
import dev.threeply.workshop.Gauge;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

final class LoopOrder implements Lesson {
  private static final int WORKERS = 4;
  private static final int JOBS = 8;
  private static final Set<String> PHASES = Set.of("pollSockets", "runTimers", "runInbox");

  private final Queue<String> ran = new ConcurrentLinkedQueue<>();
  private final Gauge jobs = new Gauge();

  @Override
  public Outline outline() {
    return new Outline(
        "event-loop",
        "Phases, callback order, the worker pool",
        "The loop goes round three phases on one thread. A handler starts three things, none of which has anything to wait for. Then it hands eight blocking jobs to four workers.",
        List.of("loop/EventLoop#run", "workshop/lesson/LoopOrder#threeAtOnce"),
        new Prediction(
            "In which order do the three run?", List.of("A, B, C", "C, A, B", "C, B, A"), 2),
        "the same handler runs on virtual threads");
  }

  private Task<List<String>> threeAtOnce() {
    return Task.all(
        List.of(
            Task.from(() -> completedFuture("A")).map(this::note),
            Task.sleep(Duration.ZERO).map(_ -> note("B")),
            Task.done("C").map(this::note)));
  }

  private Task<List<Boolean>> eightJobs() {
    return Task.all(
        Collections.nCopies(
            JOBS,
            Task.blocking(
                () ->
                    jobs.during(
                        () -> {
                          Thread.sleep(200);
                          return true;
                        }))));
  }

  /** The phase is read from the stack. */
  private String note(String name) {
    String phase =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getMethodName)
                        .filter(PHASES::contains)
                        .findFirst())
            .orElse("no phase");
    ran.add(name + " on " + Thread.currentThread().getName() + ", in " + phase);
    return name;
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    Handler handler =
        request ->
            (request.path().equals("/order") ? threeAtOnce() : eightJobs())
                .map(_ -> Response.of(204));
    ServeOptions options = resources.options(resources.hasCause ? "event-loop" : "virtual-threads");
    URI server = resources.serve(options.with("workers", WORKERS), handler).url();
    note("the first walk over a stack is slow, and must not hold the loop up");
    ran.clear();
    Caller.text(server.resolve("order"));
    resources.output.show("The order in which they ran", String.join("\n", ran));
    long start = System.nanoTime();
    Caller.text(server.resolve("jobs"));
    double millis = (System.nanoTime() - start) / 1e6;

    resources.output.say(
        "On the loop, C needs no turn: it runs inside the callback that read the request. B is a timer, and timers come next. A's result could have come from any thread, so it enters through the inbox, which is last. Every loop has its own such order: Node.js runs a resolved promise before any timer, and would give C, A, B.");
    resources.output.say(
        "%s jobs of 200 ms took %s ms, with at most %s running at once. Behind every loop is a small thread pool, and it can run dry like any other.",
        JOBS, millis, jobs.most());
    List<String> byPhase =
        List.of(
            "C on loop-1, in pollSockets", "B on loop-1, in runTimers", "A on loop-1, in runInbox");
    return List.of(
        new Claim(
            "callbacks run in the order of the phases, not of the source",
            List.copyOf(ran).equals(byPhase),
            "the loop's code has been changed"),
        new Claim(
            "as many jobs run at once as there are workers", jobs.most() == WORKERS, Claim.BUSY));
  }
}
