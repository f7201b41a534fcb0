package dev.threeply.core;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.Objects;

/** A socket broke or timed out, as opposed to a failure of whatever produced its bytes. */
public final class SocketFailure extends IOException {
  private static final long serialVersionUID = 1;

  public SocketFailure(Exception cause) {
    super(Objects.requireNonNullElse(cause.getMessage(), "the connection was closed"), cause);
  }

  public boolean timedOut() {
    return getCause() instanceof SocketTimeoutException;
  }
}
