package dev.threeply.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.threeply.api.Body;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A handler that shows what it was given, and bodies to test with. */
final class Samples {
  private Samples() {}

  static Task<Response> handle(Request request) {
    return switch (request.path()) {
      case "/hello" -> Task.done(Response.text("hello"));
      case "/stream" -> Task.done(Response.ok(pieces("one", "", "two")));
      case "/echo" -> Task.done(Response.ok(request.body()));
      case "/status" ->
          Task.done(Response.text(Integer.parseInt(request.query("code").orElseThrow()), "text"));
      case "/later" -> Task.sleep(Duration.ofMillis(20)).map(_ -> Response.text("later"));
      default ->
          request.body().bytes().map(body -> describe(request, new String(body, ISO_8859_1)));
    };
  }

  private static Response describe(Request request, String body) {
    return Response.text(
        String.join(
            "|",
            request.method(),
            request.target(),
            request.path(),
            String.join("+", request.headers().all("x-note")),
            body));
  }

  /** A body of unknown length. */
  static Body pieces(String... pieces) {
    Iterator<String> rest = List.of(pieces).iterator();
    return () -> rest.hasNext() ? piece(rest.next()) : Body.end();
  }

  static Task<Optional<ByteBuffer>> piece(String text) {
    return Task.done(Optional.of(ByteBuffer.wrap(text.getBytes(ISO_8859_1))));
  }

  /** A body that never ends, and counts what is pulled from it. */
  static final class Endless implements Body {
    final AtomicLong pulled = new AtomicLong();
    final AtomicInteger closes = new AtomicInteger();
    private final ByteBuffer piece = ByteBuffer.allocate(32 * 1024);

    @Override
    public Task<Optional<ByteBuffer>> next() {
      pulled.addAndGet(piece.capacity());
      return Task.done(Optional.of(piece.clear()));
    }

    @Override
    public void close() {
      closes.incrementAndGet();
    }
  }
}
