package dev.threeply.helidon;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.core.ResponseWriter;
import dev.threeply.core.WireWriter;
import dev.threeply.wire.Framing;
import dev.threeply.wire.ResponseHead;
import io.helidon.http.HeaderNames;
import io.helidon.http.Status;
import io.helidon.webserver.ServerConnectionException;
import io.helidon.webserver.http.RoutingResponse;
import io.helidon.webserver.http.ServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Sends a response through Helidon, unless Helidon would get it wrong. */
record HelidonWriter(ServerResponse response, WireWriter wire) implements ResponseWriter {
  /** Helidon copies all that it is given at once, so a large body is given in pieces. */
  private static final int PIECE_BYTES = 64 * 1024;

  @Override
  public Task<?> askForBody() {
    return wire.askForBody();
  }

  @Override
  public Task<?> write(ResponseHead reply, Body body) {
    if (!suitsHelidon(reply)) {
      return wire.write(reply, body);
    }
    response.status(Status.create(reply.status()));
    reply.forEachHeader((name, value) -> response.headers().add(HeaderNames.create(name), value));
    return Task.defer(() -> send(body))
        .recover(ServerConnectionException.class, HelidonWriter::unwrap);
  }

  /** It gives bodiless responses a Content-Length, and writes only ASCII in headers. */
  private static boolean suitsHelidon(ResponseHead reply) {
    for (int i = 0; i < reply.headers().size(); i++) {
      String value = reply.headers().value(i);
      for (int c = 0; c < value.length(); c++) {
        if (value.charAt(c) > 0x7f) {
          return false;
        }
      }
    }
    return reply.framing() != Framing.NONE;
  }

  private Task<Body> send(Body body) throws IOException {
    if (!(body instanceof WholeBody whole)) {
      return stream(body, response.outputStream());
    }
    if (whole.content().remaining() <= PIECE_BYTES) {
      response.send(whole.content().array());
    } else {
      copy(whole.content(), response.outputStream());
      ((RoutingResponse) response).commit();
    }
    return Task.done(body);
  }

  private Task<Body> stream(Body body, OutputStream out) {
    return body.next()
        .then(
            piece -> {
              if (piece.isEmpty()) {
                ((RoutingResponse) response).commit();
                return Task.done(body);
              }
              copy(piece.get().slice(), out);
              return stream(body, out);
            });
  }

  private static void copy(ByteBuffer content, OutputStream out) throws IOException {
    while (content.hasRemaining()) {
      byte[] bytes = new byte[Math.min(PIECE_BYTES, content.remaining())];
      content.get(bytes);
      out.write(bytes);
      out.flush();
    }
  }

  private static Task<Body> unwrap(ServerConnectionException failure) {
    Throwable cause = failure.getCause() instanceof UncheckedIOException io ? io.getCause() : null;
    return Task.failed(cause == null ? failure : cause);
  }
}
