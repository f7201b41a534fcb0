package dev.threeply.formats.input;

/**
 * A mistake in a command or a file. The message is one line that names the cause and the remedy.
 */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }
}
