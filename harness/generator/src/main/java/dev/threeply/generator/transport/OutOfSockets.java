package dev.threeply.generator.transport;

import java.io.IOException;

/** The system gave no socket, which says nothing about the server. */
public final class OutOfSockets extends IOException {
  private static final long serialVersionUID = 1;

  OutOfSockets(IOException cause) {
    super(cause);
  }
}
