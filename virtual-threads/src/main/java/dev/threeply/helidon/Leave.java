package dev.threeply.helidon;

import io.helidon.webserver.CloseConnectionException;

/** The way out of Helidon's request loop: it lets only this kind of exception through. */
final class Leave extends CloseConnectionException {
  private static final long serialVersionUID = 1;

  /** Where the connection goes next. */
  enum To {
    /** The request at hand is one for the code that the other engines use. */
    SHARED_CODE,
    /** The request has been answered. */
    NEXT_REQUEST,
    CLOSE
  }

  final To to;

  Leave(To to) {
    super(to.name());
    this.to = to;
  }

  /** This is no error, and it happens once for each connection at least. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
