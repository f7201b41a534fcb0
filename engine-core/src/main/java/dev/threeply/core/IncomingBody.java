package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A body that is arriving on a socket. Once a read has failed, every later one does. */
class IncomingBody implements Body {
  private final Body source;

  /** What every further read gives, once the body has ended, failed or been closed. */
  private volatile @Nullable Task<Optional<ByteBuffer>> finalRead;

  IncomingBody(Body source) {
    this.source = source;
  }

  @Override
  public final Task<Optional<ByteBuffer>> next() {
    return Task.defer(
        () -> {
          Task<Optional<ByteBuffer>> answer = finalRead;
          return answer != null ? answer : read().map(this::arrived).recover(this::failed);
        });
  }

  Task<Optional<ByteBuffer>> read() {
    return source.next();
  }

  /** Called once, when the last piece has been used. */
  void ended() {}

  /** Called once, when a read fails. Returns what the reader is told. */
  Throwable onFailure(Throwable cause) {
    return cause;
  }

  private Optional<ByteBuffer> arrived(Optional<ByteBuffer> piece) {
    if (piece.isEmpty()) {
      finalRead = Body.end();
      ended();
    }
    return piece;
  }

  private Task<Optional<ByteBuffer>> failed(Throwable cause) {
    Task<Optional<ByteBuffer>> failure = Task.failed(onFailure(cause));
    finalRead = failure;
    return failure;
  }

  final boolean isOver() {
    return finalRead != null;
  }

  @Override
  public void close() {
    if (finalRead == null) {
      finalRead = Task.failed(new IOException("the body is closed"));
    }
  }
}
