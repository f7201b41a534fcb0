package dev.threeply.blocking;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.StreamHandler;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.DecoderCache;
import dev.threeply.core.HttpSession;
import dev.threeply.core.Listener;
import dev.threeply.core.Log;
import dev.threeply.core.Session;
import dev.threeply.core.TcpSession;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;

/** The classic server: accept a connection, and give it a thread for as long as it lasts. */
public final class ThreadPerConnection {
  private ThreadPerConnection() {}

  public static Server http(Handler handler, Settings settings, ThreadFactory threads)
      throws IOException {
    return start(settings, threads, client -> new HttpSession(client, handler, new DecoderCache()));
  }

  public static Server tcp(StreamHandler handler, Settings settings, ThreadFactory threads)
      throws IOException {
    return start(settings, threads, client -> new TcpSession(client, handler));
  }

  /** The life of a connection. Its thread is held through every wait. */
  private static void serve(Session session, BlockingRunner runner) throws Exception {
    boolean open = true;
    while (open) {
      if (session.hasRequest()) {
        // The thread waits here for the handler's timers, calls and files.
        Response response = runner.perform(session.handle());
        // It waits here for the client to take the response.
        open = runner.perform(session.write(response));
      } else {
        // And it waits here for the client to send.
        open = session.read();
      }
    }
  }

  private static Server start(
      Settings settings, ThreadFactory threads, Function<ClientConnection, Session> sessions)
      throws IOException {
    var listener = new Listener(settings);
    Executor newThread = code -> threads.newThread(code).start();
    var runners = new RunnerFactory(listener.server(), newThread, newThread);
    Acceptor.start(
        listener, client -> newThread.execute(() -> serveAndClose(client, sessions, runners)));
    return listener.server();
  }

  private static void serveAndClose(
      ClientConnection client,
      Function<ClientConnection, Session> sessions,
      RunnerFactory runners) {
    try (client) {
      serve(sessions.apply(client), runners.runnerFor(client));
    } catch (Exception | Error failure) {
      Log.warn("a connection failed", failure);
    }
  }
}
