package dev.threeply.peers;

import dev.threeply.peers.Site.Reply;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty as a thread pool: a blocking handler, so a request holds its thread while it waits. */
final class JettyPeer extends Handler.Abstract {
  private final Site site;

  private JettyPeer(Site site) {
    this.site = site;
  }

  static void main(String[] args) throws Exception {
    Site site = Site.of(args);
    var server = new Server(new QueuedThreadPool(site.threads()));
    var http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // The cache takes about 100 KiB for each kept-alive connection: a gigabyte at 10,000.
    http.setHeaderCacheSize(0);
    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost(site.address().getHostString());
    connector.setPort(site.address().getPort());
    connector.setAcceptQueueSize(site.backlog());
    connector.setAcceptedTcpNoDelay(true);
    connector.setIdleTimeout(Site.IDLE_TIMEOUT.toMillis());
    server.addConnector(connector);
    server.setHandler(new JettyPeer(site));
    server.start();
    server.join();
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) throws Exception {
    Reply reply =
        switch (request.getHttpURI().getDecodedPath()) {
          case "/", "/hello" -> Reply.HELLO;
          case "/delay" -> Site.sleep(Request.extractQueryParameters(request).getValue("ms"));
          case String path when Site.isFile(path) -> site.file(path);
          default -> Reply.NOT_FOUND;
        };
    response.setStatus(reply.status());
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, reply.type());
    response.write(true, ByteBuffer.wrap(reply.body()), done);
    return true;
  }
}
