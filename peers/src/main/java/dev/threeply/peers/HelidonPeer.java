package dev.threeply.peers;

import dev.threeply.peers.Site.Reply;
import io.helidon.http.HeaderNames;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http.ServerResponse;
import io.helidon.webserver.http1.Http1Config;
import java.io.IOException;

/**
 * Helidon with nothing of threeply around it, tuned as the virtual-threads engine tunes it. Each
 * checks a request's path and headers once: this peer with Helidon's code, the engine with
 * threeply's.
 */
final class HelidonPeer {
  private HelidonPeer() {}

  static void main(String[] args) throws IOException {
    Site site = Site.of(args);
    WebServer.builder()
        .host(site.address().getHostString())
        .port(site.address().getPort())
        .backlog(site.backlog())
        .useNio(false)
        .writeBufferSize(0)
        .connectionOptions(socket -> socket.tcpNoDelay(true))
        .addProtocol(
            Http1Config.builder()
                .sendKeepAliveHeader(false)
                .validateResponseHeaders(false)
                .log(log -> log.receiveLog(false).sendLog(false))
                .build())
        .routing(routes -> route(routes, site))
        .build()
        .start();
  }

  private static void route(HttpRouting.Builder routes, Site site) {
    routes
        .get("/hello", (_, response) -> send(response, Reply.HELLO))
        .get("/", (_, response) -> send(response, Reply.HELLO))
        .get(
            "/delay",
            (request, response) ->
                send(response, Site.sleep(request.query().first("ms").asOptional().orElse(null))))
        .get(
            "/files/{+name}",
            (request, response) -> send(response, site.file(request.path().path())));
  }

  private static void send(ServerResponse response, Reply reply) {
    response.status(reply.status()).header(HeaderNames.CONTENT_TYPE, reply.type());
    response.send(reply.body());
  }
}
