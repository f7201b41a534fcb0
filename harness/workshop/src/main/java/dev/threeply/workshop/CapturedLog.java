package dev.threeply.workshop;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

/** Until it is closed, the engines' warnings are kept here and not printed. */
public final class CapturedLog implements AutoCloseable {
  private final Logger engines = Logger.getLogger("dev.threeply");
  private final List<String> messages = new CopyOnWriteArrayList<>();

  public CapturedLog() {
    engines.setFilter(
        warning -> {
          messages.add(warning.getMessage());
          return false;
        });
  }

  public List<String> messages() {
    return List.copyOf(messages);
  }

  @Override
  public void close() {
    engines.setFilter(null);
  }
}
