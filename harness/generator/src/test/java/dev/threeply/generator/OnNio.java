package dev.threeply.generator;

import dev.threeply.generator.transport.Poller;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes a test class run on NIO, where it would otherwise run on Linux's own system calls. */
final class OnNio implements BeforeAllCallback, AfterAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    System.setProperty(Poller.PROPERTY, "nio");
  }

  @Override
  public void afterAll(ExtensionContext context) {
    System.clearProperty(Poller.PROPERTY);
  }
}
