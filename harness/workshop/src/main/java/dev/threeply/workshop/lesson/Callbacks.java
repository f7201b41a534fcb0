package dev.threeply.workshop.lesson;

import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.workshop.Caller;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Callbacks implements Lesson {
  private static final List<String> STYLES = List.of("callbacks", "tasks", "straight-line");
  private static final List<String> WORDS = List.of("one", "two", "three", "four", "five");

  @Override
  public Outline outline() {
    return new Outline(
        "callbacks",
        "Sequence, errors and parallel work in three styles",
        "Capitalize a text, then embolden it, each after a wait. An empty text is an error. Then capitalize five words at once. It is served by the event loop, which gives straight-line code a worker. The caller is a method named shout.",
        List.of(
            "workshop/lesson/Styles#withCallbacks,withTasks,straight,gatherWithCallbacks,gatherWithTasks,gatherStraight"),
        new Prediction(
            "How many of the five words does gatherWithCallbacks return?",
            List.of("all five", "some, by chance", "none"),
            2),
        "each callback is called at once, with no wait");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {

    URI server =
        resources
            .serve(resources.options("event-loop"), request -> answer(request, resources.hasCause))
            .url();
    List<String> withCaller = new ArrayList<>();
    Map<String, String> gathered = new HashMap<>();
    for (String style : STYLES) {
      String shouted = Caller.text(server.resolve(style + "?text=hello"));
      String trace = Caller.text(server.resolve(style + "?text="));
      gathered.put(style, Caller.text(server.resolve(style)));
      String top = trace.lines().limit(5).collect(Collectors.joining("\n", "", "\n  ..."));
      resources.output.show(
          style,
          "in sequence: %s\nin parallel: %s\nempty text:  %s"
              .formatted(shouted, gathered.get(style), top));
      if (trace.contains("Callbacks.shout")) {
        withCaller.add(style);
      }
    }
    resources.output.say(
        "The caller, shout, is in the stack trace of: %s. A callback runs after its caller has returned, so no try around the call can catch its failure, and no trace says who asked. Tasks carry the failure to the right place, but not the caller's frames.",
        String.join(", ", withCaller));
    resources.output.say(
        "For the same reason the loop over the words returned %s. Something must count the results in, and Task.all does.",
        gathered.getOrDefault("callbacks", ""));
    String all = WORDS.toString().toUpperCase(Locale.ROOT);
    return List.of(
        new Claim(
            "only straight-line code keeps its caller in the stack trace",
            withCaller.equals(List.of("straight-line")),
            "the code has been changed"),
        new Claim(
            "the gather with callbacks comes too early, and the others don't",
            gathered.equals(Map.of("callbacks", "[]", "tasks", all, "straight-line", all)),
            "the code has been changed"));
  }

  private static Task<Response> answer(Request request, boolean waits) {
    Queue<Runnable> callbacks = new ArrayDeque<>();
    var styles = new Styles(waits ? callbacks::add : Runnable::run);
    String style = request.path().substring(1);
    Task<?> result =
        request
            .query("text")
            .<Task<?>>map(text -> shout(styles, style, text))
            .orElseGet(() -> gather(styles, style));
    return callEach(callbacks)
        .then(_ -> result.map(String::valueOf))
        .recover(failure -> Task.done(trace(failure)))
        .map(Response::text);
  }

  /** Has the loop call each callback from a timer, those that they add included. */
  private static Task<Boolean> callEach(Queue<Runnable> callbacks) {
    return callbacks.isEmpty()
        ? Task.done(true)
        : Task.sleep(Styles.STEP)
            .then(
                _ -> {
                  callbacks.remove().run();
                  return callEach(callbacks);
                });
  }

  private static Task<String> shout(Styles styles, String style, String text) {
    if (style.equals("callbacks")) {
      var result = new CompletableFuture<String>();
      styles.withCallbacks(text, result::complete, result::completeExceptionally);
      return Task.from(() -> result);
    }
    return style.equals("tasks")
        ? styles.withTasks(text)
        : Task.blocking(() -> shout(styles, text));
  }

  private static String shout(Styles styles, String text) throws InterruptedException {
    return styles.straight(text);
  }

  private static Task<List<String>> gather(Styles styles, String style) {
    return switch (style) {
      case "callbacks" -> Task.done(styles.gatherWithCallbacks(WORDS));
      case "tasks" -> styles.gatherWithTasks(WORDS);
      default -> Task.blocking(() -> styles.gatherStraight(WORDS));
    };
  }

  private static String trace(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .map(
            frame ->
                "\n  at "
                    + frame.getClassName().replaceFirst(".*\\.", "")
                    + "."
                    + frame.getMethodName())
        .collect(Collectors.joining("", failure.getMessage(), ""));
  }
}
