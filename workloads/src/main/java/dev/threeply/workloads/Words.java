package dev.threeply.workloads;

import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.util.List;
import java.util.regex.Pattern;

/** Waits in parallel: capitalizes all words at once, and gathers them in their order. */
final class Words {
  private static final int MOST_WORDS = 100;
  private static final Pattern WORD = Pattern.compile("\\P{javaWhitespace}+");

  private Words() {}

  static Task<Response> chained(Request request) {
    return Task.all(capitalizeEach(request)).map(Words::sentence);
  }

  static Response straight(Request request) throws Exception {
    List<String> words = Task.all(capitalizeEach(request)).await();
    return sentence(words);
  }

  private static List<Task<String>> capitalizeEach(Request request) {
    String text = request.query("text").orElse("one two three four five");
    List<String> words = WORD.matcher(text).results().map(word -> word.group()).toList();
    if (words.isEmpty() || words.size() > MOST_WORDS) {
      throw new HttpException(400, "text must have 1 to " + MOST_WORDS + " words");
    }
    return words.stream().map(Shout::capitalize).toList();
  }

  private static Response sentence(List<String> words) {
    return Response.text(String.join(" ", words) + "\n");
  }
}
