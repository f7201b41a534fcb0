package dev.threeply.hosting.profile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedFrame;

/**
 * A place in the code.
 *
 * @param line its line in the source, or 0 if that is unknown
 */
public record StackFrame(String className, String method, int line) {
  private static final Pattern LINE = Pattern.compile(":(\\d{1,9})\\)$");

  /**
   * From a line of a stack trace, such as {@code java.base/java.lang.Thread.run(Thread.java:9)}.
   */
  static StackFrame parse(String text) {
    String withModule = text.substring(0, text.lastIndexOf('(')).replace("/0x", "+0x");
    String name = withModule.substring(withModule.lastIndexOf('/') + 1);
    int dot = name.lastIndexOf('.');
    Matcher line = LINE.matcher(text);
    return new StackFrame(
        name.substring(0, dot),
        name.substring(dot + 1),
        line.find() ? Integer.parseInt(line.group(1)) : 0);
  }

  static StackFrame of(RecordedFrame frame) {
    return new StackFrame(
        frame.getMethod().getType().getName(),
        frame.getMethod().getName(),
        Math.max(0, frame.getLineNumber()));
  }

  String qualifiedMethod() {
    return className + "." + method;
  }

  /** Such as {@code Orders.find:42}. */
  @Override
  public String toString() {
    return className.substring(className.lastIndexOf('.') + 1)
        + "."
        + method
        + (line == 0 ? "" : ":" + line);
  }
}
