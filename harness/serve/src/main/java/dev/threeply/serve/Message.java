package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line between a parent process and its child. Pipes keep passwords out of {@code ps}. */
record Message(Kind kind, String text) {
  enum Kind {
    /** To a child: {@code key=value}. */
    OPTION,
    /** To a child: that was the last option. */
    START,
    /** To the backend: a duration to add to every answer. */
    SLOW,
    /** To the parent: the name of a {@link Dependency}. */
    NEED,
    /** Either way: the URL that the child listens on, or the value that it asked for. */
    READY,
    /** Either way, in place of {@link #READY}: why not. */
    FAILED
  }

  /** Sets a message apart from what the JVM itself may print on the same pipe. */
  private static final Pattern LINE = Pattern.compile("threeply-([A-Z]+) (\\S*)$");

  static Optional<Message> parse(String line) {
    Matcher found = LINE.matcher(line);
    return found.find()
        ? Optional.of(
            new Message(Kind.valueOf(found.group(1)), URLDecoder.decode(found.group(2), UTF_8)))
        : Optional.empty();
  }

  static Message outcomeOf(Callable<String> attempt) {
    try {
      return new Message(Kind.READY, attempt.call());
    } catch (Exception e) {
      return new Message(Kind.FAILED, Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  /** The text of a {@link Kind#READY}. */
  String orThrow() throws IOException {
    if (kind != Kind.READY) {
      throw new IOException(text);
    }
    return text;
  }

  String line() {
    return "threeply-" + kind + " " + URLEncoder.encode(text, UTF_8);
  }
}
