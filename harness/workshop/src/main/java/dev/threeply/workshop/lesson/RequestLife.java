package dev.threeply.workshop.lesson;

import dev.threeply.serve.Engines;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.SampleDatabase;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import dev.threeply.workshop.timeline.Recording;
import dev.threeply.workshop.timeline.Span;
import dev.threeply.workshop.timeline.Stage;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class RequestLife implements Lesson {
  private static final int CALL = 2;

  @Override
  public Outline outline() {
    return new Outline(
        "request-life",
        "The eight stages of a request, on each model",
        "A request is read, parsed and processed. It sends a request of its own to a backend, reads and processes the answer, and formats and sends its response. Three requests arrive together: a download, a user look-up in a database, and a call to a backend. Database and backend each take 200 ms.",
        List.of("blocking/BlockingRunner#block", "loop/NonBlockingRunner#begin"),
        new Prediction(
            "How much of the backend call's life is work for the server?",
            List.of("about half", "a tenth to a quarter", "less than a tenth"),
            2),
        "the database and the backend answer at once");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    String database = resources.keep(SampleDatabase.start(Jvm.plain())).jdbcUrl();
    URI backend = resources.serve(resources.options("event-loop")).url();
    List<List<Span>> calls = new ArrayList<>();
    for (String engine : Engines.HEADLINE) {
      ServeOptions options =
          resources
              .options(engine)
              .with("threads", 3)
              .with("workers", 2)
              .with("db-pool", 2)
              .with("prepare", "files")
              .with("jdbc-url", database)
              .with("upstream", backend);
      Timeline timeline = record(options, resources.hasCause ? 200 : 0);
      resources.output.lanes(engine, timeline);
      calls.add(timeline.of(CALL));
    }
    resources.output.show(
        "Time runs to the right, and is not to scale. Letters are work for that request.",
        Stream.of(Stage.values())
            .map(stage -> stage.symbol() + " " + stage.words())
            .collect(Collectors.joining("\n")));
    for (int i = 0; i < calls.size(); i++) {
      List<Span> call = calls.get(i);
      resources.output.say(
          "On %s the backend call worked for %s ms and waited for %s ms.",
          Engines.HEADLINE.get(i), millis(call, true), millis(call, false));
    }
    resources.output.say(
        "The work is the same on all three. The pool pays for each wait with a thread, the loop with a callback, and a virtual thread with a parked stack. The look-up's stages 4 and 5 are inside the JDBC driver, which can only block: so the loop needs a worker for it, as it does for the file.");
    return List.of(
        new Claim(
            "on each model the call goes through all eight stages",
            calls.stream().allMatch(RequestLife::hasAllStages),
            "the backend could not be reached"),
        new Claim(
            "on each model it works for less than a tenth of its life",
            calls.stream().allMatch(call -> 9 * millis(call, true) < millis(call, false)),
            Claim.BUSY));
  }

  private static Timeline record(ServeOptions options, int waitMillis) throws IOException {
    var recording = new Recording();
    try (Serving server = Serving.traced(options, recording)) {
      for (int i = 0; i < 20; i++) {
        recording.capture(requests(server.url(), 0)); // loads classes and opens connections
      }
      return recording.capture(requests(server.url(), waitMillis));
    }
  }

  private static SequencedMap<String, URI> requests(URI server, int waitMillis) {
    var requests = new LinkedHashMap<String, URI>();
    requests.put("download", server.resolve("files/hello.txt"));
    requests.put("look-up", server.resolve("user?id=7&ms=" + waitMillis));
    requests.put("backend call", server.resolve("backend?calls=1&ms=" + waitMillis));
    return requests;
  }

  private static boolean hasAllStages(List<Span> spans) {
    return spans.stream().map(Span::stage).filter(Stage::isWork).distinct().count() == 8;
  }

  private static double millis(List<Span> spans, boolean work) {
    return spans.stream().filter(s -> s.stage().isWork() == work).mapToDouble(Span::millis).sum();
  }
}
