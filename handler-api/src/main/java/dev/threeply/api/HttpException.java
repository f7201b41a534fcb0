package dev.threeply.api;

import org.jspecify.annotations.Nullable;

/** A failure that has a status. Uncaught, the client gets that status and the message as text. */
public final class HttpException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  public HttpException(int status, String message) {
    this(status, message, null);
  }

  public HttpException(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    if (status < 400 || status > 599) {
      throw new IllegalArgumentException("a failure's status is 400 to 599, not " + status);
    }
    this.status = status;
  }

  public int status() {
    return status;
  }
}
