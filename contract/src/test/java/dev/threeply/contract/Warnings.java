package dev.threeply.contract;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what the engines log, and keeps it off the console. */
final class Warnings extends java.util.logging.Handler {
  private static final Logger LOGGER = Logger.getLogger("dev.threeply");

  final List<String> messages = new CopyOnWriteArrayList<>();

  Warnings() {
    LOGGER.setUseParentHandlers(false);
    LOGGER.addHandler(this);
  }

  @Override
  public void publish(LogRecord warning) {
    messages.add(warning.getMessage());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    LOGGER.removeHandler(this);
  }
}
