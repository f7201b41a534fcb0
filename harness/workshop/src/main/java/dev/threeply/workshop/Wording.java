package dev.threeply.workshop;

import dev.threeply.report.model.NumberText;
import java.util.stream.Stream;

/** Sentences with figures in them. */
public final class Wording {
  private Wording() {}

  /** Fills each {@code %s}. Numbers are rounded and grouped as in the report. */
  public static String say(String sentence, Object... parts) {
    Object[] shown =
        Stream.of(parts)
            .map(part -> part instanceof Number n ? NumberText.of(n.doubleValue()) : part)
            .toArray();
    return sentence.formatted(shown);
  }

  /** The text in lines that fit a terminal on a projector. */
  public static String wrapped(String text) {
    return text.replaceAll("(\\S.{0,86})(?: +|$)", "$1\n").stripTrailing();
  }
}
