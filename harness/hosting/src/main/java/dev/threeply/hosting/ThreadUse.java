package dev.threeply.hosting;

import dev.threeply.api.Engine;
import dev.threeply.serve.ServeOptions;
import org.jspecify.annotations.Nullable;

/**
 * What an engine or a peer says of its platform threads.
 *
 * @param pool its pool at its default size; null if it has none
 * @param perConnection whether it takes a thread for each connection
 */
public record ThreadUse(Engine.@Nullable Pool pool, boolean perConnection) {
  public static final ThreadUse NONE = new ThreadUse(null, false);

  public static ThreadUse of(Engine engine) {
    return new ThreadUse(
        engine.pool(ServeOptions.DEFAULT.settings()).orElse(null),
        engine.startsPlatformThreadPerConnection());
  }
}
