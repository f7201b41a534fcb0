package dev.threeply.generator.transport;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A non-blocking TCP socket of a {@link Poller}. */
interface RawSocket {
  /** Tells whether the connection is made. If not, the handler runs once it is made or refused. */
  boolean finishConnect() throws IOException;

  /** Tells how many bytes it read, or -1 at the end of the stream. */
  int read(ByteBuffer into) throws IOException;

  void write(ByteBuffer from) throws IOException;

  /** Sets what makes the socket count as ready. An unchanged setting costs no system call. */
  void watch(boolean reading, boolean writing);

  void setHandler(Runnable handler);

  void close();

  /** Closes with a reset, so that neither side keeps the port in TIME_WAIT. */
  void reset();
}
