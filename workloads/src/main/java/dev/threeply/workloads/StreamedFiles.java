package dev.threeply.workloads;

import dev.threeply.api.Body;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Files of any size through one small buffer, read no faster than the client takes them. */
final class StreamedFiles {
  private static final int PIECE_BYTES = 32 * 1024;

  private StreamedFiles() {}

  static Task<Response> plain(RootFile file) {
    return Task.open(file::open).map(channel -> file.answer(pieces(channel)));
  }

  /** A header goes before the body, so the file is read twice. */
  static Task<Response> withMd5(RootFile file) {
    var md5 = new Md5();
    return Task.open(file::open)
        .then(channel -> pieces(channel).forEach(md5::update).map(_ -> channel.position(0)))
        .map(channel -> file.answer(pieces(channel)).withHeader("Content-MD5", md5.base64()));
  }

  static Task<Response> inflated(RootFile file) {
    return Task.open(file::open)
        .then(channel -> Task.open(() -> gunzip(channel)))
        .map(channel -> file.answerInflated(pieces(channel)));
  }

  private static ReadableByteChannel gunzip(FileChannel packed) throws IOException {
    try {
      return Channels.newChannel(new GZIPInputStream(Channels.newInputStream(packed), 8 * 1024));
    } catch (ZipException | EOFException _) {
      throw new HttpException(422, "not a gzip file");
    }
  }

  private static Body pieces(ReadableByteChannel channel) {
    ByteBuffer buffer = ByteBuffer.allocate(PIECE_BYTES);
    return () ->
        Task.blocking(
            () -> channel.read(buffer.clear()) < 0 ? Optional.empty() : Optional.of(buffer.flip()));
  }
}
