package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A body on its way out: no piece is empty, and the pieces add up to the declared length. */
final class OutgoingBody implements Body {
  private final Body source;
  private final OptionalLong length;
  private long sent;
  private @Nullable ByteBuffer firstPiece;

  OutgoingBody(Body source) {
    this.source = source;
    this.length = source.length();
  }

  /** Reads the first piece ahead, and gives a body that still begins with that piece. */
  Task<Body> readFirstPiece() {
    return next()
        .map(
            first -> {
              firstPiece = first.orElse(null);
              return first.isEmpty() ? Body.empty() : this;
            });
  }

  /** Whether all the declared bytes have been read from the source. */
  boolean hasReadAll() {
    return length.orElse(-1) == sent;
  }

  @Override
  public Task<Optional<ByteBuffer>> next() {
    ByteBuffer first = firstPiece;
    firstPiece = null;
    return first != null ? Task.done(Optional.of(first)) : source.next().then(this::checked);
  }

  private Task<Optional<ByteBuffer>> checked(Optional<ByteBuffer> piece) {
    if (piece.isPresent() && !piece.get().hasRemaining()) {
      return next();
    }
    sent += piece.isPresent() ? piece.get().remaining() : 0;
    long declared = length.orElse(sent);
    if (sent > declared || (piece.isEmpty() && sent < declared)) {
      throw new IllegalStateException("a body declared " + declared + " bytes and gave " + sent);
    }
    return Task.done(piece);
  }

  @Override
  public OptionalLong length() {
    return length;
  }
}
