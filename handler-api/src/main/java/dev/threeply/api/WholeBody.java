package dev.threeply.api;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalLong;

/** A body that is all in memory, so an engine can send it along with the head. */
public final class WholeBody implements Body {
  static final WholeBody EMPTY = new WholeBody(new byte[0]);

  private final byte[] bytes;
  private boolean read;

  WholeBody(byte[] bytes) {
    this.bytes = bytes;
  }

  /** All the bytes. This doesn't use the body up, so one response can answer many requests. */
  public ByteBuffer content() {
    return ByteBuffer.wrap(bytes);
  }

  @Override
  public Task<Optional<ByteBuffer>> next() {
    return Task.defer(
        () -> {
          if (read || bytes.length == 0) {
            return Body.end();
          }
          read = true;
          return Task.done(Optional.of(content()));
        });
  }

  @Override
  public OptionalLong length() {
    return OptionalLong.of(bytes.length);
  }
}
