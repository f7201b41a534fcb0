package dev.threeply.workloads;

import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.time.Duration;
import java.util.Locale;

/** Two waits in sequence: capitalize, then embolden. A failure in the first skips the second. */
final class Shout {
  private static final Duration STEP = Duration.ofMillis(100);

  private Shout() {}

  static Task<Response> chained(Request request) {
    return capitalize(text(request))
        .then(Shout::embolden)
        .map(Response::html)
        .recover(IllegalArgumentException.class, failure -> Task.done(refusal(failure)));
  }

  static Response straight(Request request) throws Exception {
    try {
      String loud = capitalize(text(request)).await();
      return Response.html(embolden(loud).await());
    } catch (IllegalArgumentException failure) {
      return refusal(failure);
    }
  }

  static Task<String> capitalize(String text) {
    return Task.sleep(STEP)
        .then(
            _ ->
                text.isBlank()
                    ? Task.failed(new IllegalArgumentException("text is empty"))
                    : Task.done(text.toUpperCase(Locale.ROOT)));
  }

  private static Task<String> embolden(String text) {
    return Task.sleep(STEP).map(_ -> "<b>" + escape(text) + "</b>\n");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private static String text(Request request) {
    return request.query("text").orElse("hello world");
  }

  private static Response refusal(IllegalArgumentException failure) {
    return Response.text(400, failure.getMessage() + "\n");
  }
}
