package dev.threeply.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** A finished {@code threeply load} or {@code threeply ab}. */
record LoadCall(int status, String out, String err) {
  /** The words are split at spaces. The further arguments are taken whole. */
  static LoadCall of(String words, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments(words, more).toArray(String[]::new));
    return new LoadCall(status, out.toString(), err.toString());
  }

  static List<String> arguments(String words, Object... more) {
    return Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(more).map(String::valueOf))
        .toList();
  }
}
