package dev.threeply.workloads;

import dev.threeply.api.Body;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The talk's first file server: each request holds its whole file until the client has it all. */
final class WholeFiles {
  /** The JDK reads through a native buffer of the size asked for, and keeps one for each thread. */
  private static final int BYTES_A_READ = 64 * 1024;

  private final MemoryBudget budget;

  WholeFiles(MemoryBudget budget) {
    this.budget = budget;
  }

  Task<Response> plain(RootFile file) {
    return read(file).map(bytes -> file.answer(Body.of(bytes)));
  }

  Task<Response> withMd5(RootFile file) {
    return read(file)
        .map(
            bytes -> {
              var md5 = new Md5();
              md5.update(ByteBuffer.wrap(bytes));
              return file.answer(Body.of(bytes)).withHeader("Content-MD5", md5.base64());
            });
  }

  /** The request holds its share of the budget to its end, which is when the bytes are free. */
  private Task<byte[]> read(RootFile file) {
    return Task.open(() -> load(file)).map(MemoryBudget.Allocation::bytes);
  }

  private MemoryBudget.Allocation load(RootFile file) throws IOException {
    try (FileChannel channel = file.open()) {
      MemoryBudget.Allocation share = budget.take(channel.size());
      try {
        fill(share.bytes(), channel);
        return share;
      } catch (IOException e) {
        share.close();
        throw e;
      }
    }
  }

  private static void fill(byte[] bytes, FileChannel channel) throws IOException {
    for (int at = 0; at < bytes.length; ) {
      int read =
          channel.read(ByteBuffer.wrap(bytes, at, Math.min(BYTES_A_READ, bytes.length - at)));
      if (read < 0) {
        throw new EOFException("the file shrank while it was read");
      }
      at += read;
    }
  }
}
