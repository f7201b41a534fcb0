package dev.threeply.compare.measure;

/** A server didn't give the expected answer to a single request, so its speed means nothing. */
public final class WrongAnswer extends Exception {
  private static final long serialVersionUID = 1;

  WrongAnswer(String what) {
    super("wrong answer to " + what);
  }
}
