package dev.threeply.helidon;

import dev.threeply.wire.InputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;

/** A request's body, as it comes out of Helidon. */
final class EntityInflow extends InputBuffer {
  private final InputStream entity;

  EntityInflow(InputStream entity) {
    this.entity = entity;
  }

  @Override
  protected int read(ReadableByteChannel socket, ByteBuffer space) throws IOException {
    try {
      int count =
          entity.read(space.array(), space.arrayOffset() + space.position(), space.remaining());
      space.position(space.position() + Math.max(0, count));
      return count;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
