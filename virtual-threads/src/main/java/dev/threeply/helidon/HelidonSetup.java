package dev.threeply.helidon;

import io.helidon.common.concurrency.limits.FixedLimit;
import io.helidon.common.concurrency.limits.Limit;
import io.helidon.common.context.Context;
import io.helidon.http.DirectHandler;
import io.helidon.http.encoding.ContentEncodingContext;
import io.helidon.http.media.MediaContext;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.ListenerConfig;
import io.helidon.webserver.ListenerContext;
import io.helidon.webserver.Router;
import io.helidon.webserver.http.DirectHandlers;
import io.helidon.webserver.http.Handler;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http1.Http1Config;
import io.helidon.webserver.http1.Http1ConnectionSelector;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Helidon's configuration, shared by all the connections of one server. */
final class HelidonSetup implements ListenerContext {
  private final Context context = Context.create();
  private final MediaContext media = MediaContext.create();
  private final ContentEncodingContext encodings = ContentEncodingContext.create();
  private final DirectHandlers errorPages = noErrorPages();
  private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
  private final Limit noLimit = FixedLimit.create();
  private final Router router;

  /** No write buffer: every piece of a stream is flushed anyway. */
  private final ListenerConfig config =
      ListenerConfig.builder().writeBufferSize(0).buildPrototype();

  /** Headers and paths are checked once, by the same code as on the other engines. */
  private final Http1ConnectionSelector http1 =
      Http1ConnectionSelector.builder()
          .config(
              Http1Config.builder()
                  .maxPrologueLength(HeadGate.LONGEST_HEAD)
                  .sendKeepAliveHeader(false)
                  .validateRequestHeaders(false)
                  .validatePath(false)
                  .validateResponseHeaders(false)
                  .log(log -> log.receiveLog(false).sendLog(false))
                  .build())
          .build();

  HelidonSetup(Handler route) {
    router = Router.builder().addRouting(HttpRouting.builder().any(route)).build();
    router.beforeStart();
  }

  /** What Helidon would refuse gets a second reading, so that all engines refuse the same. */
  private static DirectHandlers noErrorPages() {
    DirectHandlers.Builder handlers = DirectHandlers.builder();
    for (DirectHandler.EventType event : DirectHandler.EventType.values()) {
      handlers.addHandler(
          event,
          (_, _, _, _, _) -> {
            throw new Leave(Leave.To.SHARED_CODE);
          });
    }
    return handlers.build();
  }

  /** Runs Helidon's loop over a connection's requests. */
  void serve(ConnectionContext connection) throws InterruptedException {
    http1.connection(connection).handle(noLimit);
  }

  Router router() {
    return router;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public MediaContext mediaContext() {
    return media;
  }

  @Override
  public ContentEncodingContext contentEncodingContext() {
    return encodings;
  }

  @Override
  public DirectHandlers directHandlers() {
    return errorPages;
  }

  @Override
  public ListenerConfig config() {
    return config;
  }

  @Override
  public ExecutorService executor() {
    return executor;
  }
}
