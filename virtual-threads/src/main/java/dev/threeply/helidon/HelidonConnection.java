package dev.threeply.helidon;

import dev.threeply.api.Handler;
import dev.threeply.api.Headers;
import dev.threeply.api.HttpException;
import dev.threeply.blocking.RunnerFactory;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.DecoderCache;
import dev.threeply.core.Exchange;
import dev.threeply.core.HttpSession;
import dev.threeply.core.WireWriter;
import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.RequestHead;
import io.helidon.http.Header;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One connection, on its virtual thread. Helidon serves its requests, except those that it would
 * refuse or treat differently: HTTP/1.0, chunked bodies, Expect, and the malformed. Each of those
 * goes to the blocking code that the thread engines use.
 */
final class HelidonConnection {
  private static final ScopedValue<HelidonConnection> CURRENT = ScopedValue.newInstance();

  private final HelidonSetup helidon;
  private final ClientConnection client;
  private final RunnerFactory runners;
  private final Handler handler;
  private final HttpSession session;
  private final WireWriter wire;
  private HeadGate gate;

  HelidonConnection(
      HelidonSetup helidon, ClientConnection client, RunnerFactory runners, Handler handler) {
    this.helidon = helidon;
    this.client = client;
    this.runners = runners;
    this.handler = handler;
    this.session = new HttpSession(client, handler, new DecoderCache());
    this.wire = new WireWriter(client.socket(), client.timeouts().write());
    this.gate = new HeadGate(session, client.socket());
  }

  void serve() {
    boolean open = true;
    while (open) {
      open =
          switch (ScopedValue.where(CURRENT, this).call(this::serveWithHelidon)) {
            case SHARED_CODE -> runners.serveNext(client, session);
            case NEXT_REQUEST -> true;
            case CLOSE -> false;
          };
    }
  }

  private Leave.To serveWithHelidon() {
    gate = new HeadGate(session, client.socket());
    try {
      helidon.serve(new HelidonSocketContext(helidon, gate::next, wire, client.trace()));
    } catch (Leave leave) {
      return leave.to;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return Leave.To.CLOSE;
  }

  /** The one route in Helidon's router. */
  static void route(ServerRequest request, ServerResponse response) {
    CURRENT.get().answer(request, response);
  }

  private void answer(ServerRequest request, ServerResponse response) {
    RequestHead head = headOf(request).orElseThrow(() -> new Leave(Leave.To.SHARED_CODE));
    gate.accept(head.length().orElseThrow());
    InputBuffer input =
        head.hasBody() ? new EntityInflow(request.content().inputStream()) : session.input();
    var writer = new HelidonWriter(response, wire);
    if (!runners.perform(client, new Exchange(client, head, input, writer).answer(handler))) {
      throw new Leave(Leave.To.CLOSE);
    }
    if (!response.isSent()) {
      throw new Leave(Leave.To.NEXT_REQUEST);
    }
  }

  /** Empty for a request that Helidon has parsed but should not go on with. */
  private Optional<RequestHead> headOf(ServerRequest request) {
    var fields = new ArrayList<String>();
    for (Header header : request.headers()) {
      for (String value : header.valueCount() == 1 ? List.of(header.get()) : header.allValues()) {
        fields.add(header.name());
        fields.add(value);
      }
    }
    try {
      RequestHead head = RequestHead.of(gate.method(), gate.target(), true, Headers.of(fields));
      boolean addsTrailers = head.headers().first("TE").isPresent();
      boolean plain = head.length().isPresent() && !head.expectsContinue() && !addsTrailers;
      return plain ? Optional.of(head) : Optional.empty();
    } catch (HttpException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
