package dev.threeply.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file, read through one small buffer. Files have no selector, so each read is blocking code. */
final class FileBody implements Body {
  private static final int PIECE_BYTES = 32 * 1024;

  private final Path path;
  private @Nullable OpenFile file;

  FileBody(Path path) {
    this.path = path;
  }

  @Override
  public Task<Optional<ByteBuffer>> next() {
    return Task.defer(this::opened).then(open -> Task.blocking(open::read));
  }

  private Task<OpenFile> opened() {
    return file != null
        ? Task.done(file)
        : Task.open(() -> new OpenFile(FileChannel.open(path))).map(open -> file = open);
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private static final class OpenFile implements AutoCloseable {
    private final FileChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocate(PIECE_BYTES);

    OpenFile(FileChannel channel) {
      this.channel = channel;
    }

    Optional<ByteBuffer> read() throws IOException {
      if (channel.isOpen() && channel.read(buffer.clear()) >= 0) {
        return Optional.of(buffer.flip());
      }
      close();
      return Optional.empty();
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
