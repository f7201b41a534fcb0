package dev.threeply.threads;

import dev.threeply.core.Log;
import dev.threeply.core.RunningServer;
import dev.threeply.core.SelectorRegistration;
import dev.threeply.core.TimedSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;

/** The one thread that watches all the connections that hold no thread. */
final class Poller {
  private final Selector selector = Selector.open();
  private final Thread thread = Thread.ofPlatform().name("poller").daemon().unstarted(this::run);
  private volatile boolean running = true;

  private Poller() throws IOException {}

  static Poller start(RunningServer server) throws IOException {
    var poller = new Poller();
    server.whenClosed(poller::stop);
    poller.thread.start();
    return poller;
  }

  SelectorRegistration register(TimedSocket socket) throws IOException {
    return SelectorRegistration.register(socket, selector, thread, Runnable::run);
  }

  private void run() {
    try (selector) {
      while (running) {
        poll();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void poll() throws IOException {
    try {
      selector.select(key -> ((SelectorRegistration) key.attachment()).selected());
    } catch (RuntimeException | Error failure) {
      Log.warn("the poller failed, and goes on", failure);
    }
  }

  private void stop() {
    running = false;
    selector.wakeup();
  }
}
