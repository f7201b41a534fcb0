package dev.threeply.serve;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.threeply.api.HttpException;
import dev.threeply.api.Task;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A value that is made when a request first needs it. Requests wait for it without blocking a loop.
 */
final class OnDemand<T> {
  private static final Logger LOG = System.getLogger(OnDemand.class.getName());

  private final String name;
  private final BlockingSupplier<T> maker;
  private volatile @Nullable T value;
  private @Nullable CompletableFuture<T> making;

  OnDemand(Dependency need, BlockingSupplier<T> maker) {
    this.name = need.name().toLowerCase(Locale.ROOT);
    this.maker = maker;
  }

  Task<T> task() {
    return Task.defer(
        () -> {
          T made = value;
          return made != null ? Task.done(made) : Task.from(this::inBackground);
        });
  }

  /** Each request gets a copy of the future, so cancelling one doesn't cancel the others. */
  private synchronized CompletableFuture<T> inBackground() {
    if (making == null || making.isCompletedExceptionally()) {
      making =
          CompletableFuture.supplyAsync(
              this::makeLate, Thread.ofPlatform().daemon().name("threeply-prepare")::start);
    }
    return making.copy();
  }

  private T makeLate() {
    long start = System.nanoTime();
    try {
      T made = maker.make();
      value = made;
      long millis = NANOSECONDS.toMillis(System.nanoTime() - start);
      LOG.log(
          Level.INFO,
          "the first request waited %s ms: before a benchmark, use --prepare %s"
              .formatted(millis, name));
      return made;
    } catch (IOException | RuntimeException e) {
      LOG.log(Level.WARNING, "could not prepare " + name + ": " + e.getMessage());
      throw new HttpException(503, "could not prepare " + name + ": see the server's log", e);
    }
  }
}
