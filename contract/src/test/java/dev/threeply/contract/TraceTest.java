package dev.threeply.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Activity;
import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import dev.threeply.api.Tracer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** What an engine reports of a request's life. */
class TraceTest extends EngineContract {
  private record Mark(Thread thread, Activity activity) {}

  private final List<Mark> marks = new CopyOnWriteArrayList<>();

  private List<Activity> traceOf(Task<?> task) throws IOException {
    Tracer tracer =
        _ -> Optional.of(activity -> marks.add(new Mark(Thread.currentThread(), activity)));
    Handler handler = _ -> task.map(_ -> Response.text("done"));
    server = closeLater(Engine.named(engine).serve(handler, settings.build().withTracer(tracer)));
    assertThat(connect().get("/").status()).isEqualTo(200);
    eventually(() -> assertThat(marks).anyMatch(mark -> mark.activity() == Activity.FINISH));
    return marks.stream().map(Mark::activity).toList();
  }

  @Test
  void aRequestWithABackendCallGoesThroughTheEightStages() throws IOException {
    Server backend = closeLater(Engine.named(engine).serve(Samples::handle, Settings.onPort(0)));

    assertThat(traceOf(Task.fetch(backend.url().resolve("hello")).then(r -> r.body().text())))
        .containsSubsequence(
            Activity.READ_REQUEST,
            Activity.PARSE,
            Activity.PROCESS,
            Activity.SEND_TO_BACKEND,
            Activity.READ_FROM_BACKEND,
            Activity.PROCESS,
            Activity.FORMAT,
            Activity.SEND_RESPONSE,
            Activity.FINISH);
  }

  @Test
  void blockingCodeIsReportedByTheThreadThatRunsIt() throws IOException {
    var runner = new AtomicReference<Thread>();
    traceOf(Task.blocking(() -> runner.updateAndGet(_ -> Thread.currentThread())));

    assertThat(marks).contains(new Mark(runner.get(), Activity.BLOCKING_CODE));
  }
}
