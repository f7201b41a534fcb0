package dev.threeply.api;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;

/** The ways to read and combine bodies that {@link Body} offers. */
final class BodyOperations {
  private BodyOperations() {}

  static Task<Long> forEach(Body body, Consumer<ByteBuffer> reader, long soFar) {
    return body.next()
        .then(
            piece -> {
              if (piece.isEmpty()) {
                return Task.done(soFar);
              }
              long total = soFar + piece.get().remaining();
              reader.accept(piece.get());
              return forEach(body, reader, total);
            });
  }

  static Task<byte[]> gather(Body body, int limit) {
    refuseAbove(limit, body.length().orElse(0));
    var whole = new ByteArrayOutputStream();
    Consumer<ByteBuffer> append =
        piece -> {
          refuseAbove(limit, (long) whole.size() + piece.remaining());
          byte[] bytes = new byte[piece.remaining()];
          piece.get(bytes);
          whole.writeBytes(bytes);
        };
    return body.forEach(append).map(_ -> whole.toByteArray());
  }

  private static void refuseAbove(int limit, long size) {
    if (size > limit) {
      throw new HttpException(413, "the body is larger than the limit of " + limit + " bytes");
    }
  }

  record Mapped(Body source, Step<ByteBuffer, ByteBuffer> change) implements Body {
    @Override
    public Task<Optional<ByteBuffer>> next() {
      return source
          .next()
          .map(piece -> piece.isEmpty() ? piece : Optional.of(change.apply(piece.get())));
    }

    @Override
    public void close() {
      source.close();
    }
  }

  static final class Joined implements Body {
    private final Body first;
    private final Body rest;
    private boolean firstEnded;

    Joined(Body first, Body rest) {
      this.first = first;
      this.rest = rest;
    }

    @Override
    public Task<Optional<ByteBuffer>> next() {
      return Task.defer(() -> firstEnded ? rest.next() : first.next().then(this::orRest));
    }

    private Task<Optional<ByteBuffer>> orRest(Optional<ByteBuffer> piece) {
      firstEnded = piece.isEmpty();
      return firstEnded ? rest.next() : Task.done(piece);
    }

    @Override
    public void close() {
      try (rest) {
        first.close();
      }
    }
  }
}
