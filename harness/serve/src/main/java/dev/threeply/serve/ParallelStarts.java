package dev.threeply.serve;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Starts several processes side by side. Closing waits for all, and throws the first failure. */
public final class ParallelStarts implements Closeable {
  private final List<CompletableFuture<Void>> starts = new ArrayList<>();

  /** Starts one process, and blocks until it is ready. */
  @FunctionalInterface
  public interface Start {
    void run() throws IOException;
  }

  public void add(Start start) {
    starts.add(
        CompletableFuture.runAsync(
            () -> {
              try {
                start.run();
              } catch (IOException e) {
                throw new CompletionException(e);
              }
            },
            Thread.ofPlatform().daemon()::start));
  }

  @Override
  public void close() throws IOException {
    try {
      CompletableFuture.allOf(starts.toArray(CompletableFuture[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }
}
