package dev.threeply.blocking;

import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.StreamHandler;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.DecoderCache;
import dev.threeply.core.HttpSession;
import dev.threeply.core.Listener;
import dev.threeply.core.Session;
import dev.threeply.core.TcpSession;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;

/** The classic server: accept a connection, and give it a thread for as long as it lasts. */
public final class ThreadPerConnection {
  private ThreadPerConnection() {}

  public static Server http(Handler handler, Settings settings, ThreadFactory threads)
      throws IOException {
    return start(
        settings,
        threads,
        (client, runners) ->
            converse(client, new HttpSession(client, handler, new DecoderCache()), runners));
  }

  public static Server tcp(StreamHandler handler, Settings settings, ThreadFactory threads)
      throws IOException {
    return start(
        settings,
        threads,
        (client, runners) -> converse(client, new TcpSession(client, handler), runners));
  }

  private static void converse(ClientConnection client, Session session, RunnerFactory runners) {
    boolean open = true;
    while (open) {
      open = runners.serveNext(client, session);
    }
  }

  /** Starts a server that runs {@code conversation} for each client, on a thread of its own. */
  public static Server start(
      Settings settings,
      ThreadFactory threads,
      BiConsumer<ClientConnection, RunnerFactory> conversation)
      throws IOException {
    Listener listener = Listener.open(settings);
    Executor newThread = code -> threads.newThread(code).start();
    RunnerFactory runners = RunnerFactory.of(listener, newThread);
    Acceptor.start(
        listener,
        client ->
            newThread.execute(
                () -> {
                  try (client) {
                    conversation.accept(client, runners);
                  }
                }));
    return listener;
  }
}
