package dev.threeply.workshop.lesson;

import dev.threeply.api.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * One small job in three styles: capitalize a text, then embolden it, each after a wait.
 *
 * @param later runs a callback once the wait is over
 */
record Styles(Executor later) {
  static final Duration STEP = Duration.ofMillis(50);

  void withCallbacks(String text, Consumer<String> done, Consumer<Exception> failed) {
    later.execute(
        () -> {
          try {
            String loud = capitalize(text);
            later.execute(() -> done.accept(embolden(loud)));
          } catch (IllegalArgumentException e) {
            failed.accept(e);
          }
        });
  }

  Task<String> withTasks(String text) {
    return capitalizeLater(text).then(this::emboldenLater);
  }

  private Task<String> emboldenLater(String text) {
    return Task.sleep(STEP).map(_ -> embolden(text));
  }

  String straight(String text) throws InterruptedException {
    Thread.sleep(STEP);
    String loud = capitalize(text);
    Thread.sleep(STEP);
    return embolden(loud);
  }

  /** Wrong on purpose: it returns before any callback has run. */
  List<String> gatherWithCallbacks(List<String> words) {
    List<String> loud = new ArrayList<>();
    for (String word : words) {
      later.execute(() -> loud.add(capitalize(word)));
    }
    return List.copyOf(loud);
  }

  Task<List<String>> gatherWithTasks(List<String> words) {
    return Task.all(words.stream().map(this::capitalizeLater).toList());
  }

  private Task<String> capitalizeLater(String text) {
    return Task.sleep(STEP).map(_ -> capitalize(text));
  }

  private static String capitalize(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("the text is empty");
    }
    return text.toUpperCase(Locale.ROOT);
  }

  private static String embolden(String text) {
    return "*" + text + "*";
  }
}
