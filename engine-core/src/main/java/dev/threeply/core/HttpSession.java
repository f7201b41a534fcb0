package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Activity;
import dev.threeply.api.Handler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.wire.RequestDecoder;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads request heads from a client, and turns each into an {@link Exchange}. */
public final class HttpSession implements Session {
  private final ClientConnection client;
  private final Handler handler;
  private final DecoderCache decoders;
  private @Nullable RequestDecoder decoder;

  /** The request that is ready or being handled. */
  private @Nullable Exchange exchange;

  /** Set in place of an exchange if the request is malformed or too slow. */
  private @Nullable HttpException refusal;

  public HttpSession(ClientConnection client, Handler handler, DecoderCache decoders) {
    this.client = client;
    this.handler = handler;
    this.decoders = decoders;
  }

  @Override
  public boolean hasRequest() {
    if (exchange == null && refusal == null && decoder != null) {
      client.trace().mark(Activity.PARSE);
      decode(decoder);
    }
    if (exchange == null && refusal == null) {
      client.awaitHead(decoder != null && !decoder.isBetweenMessages());
      return false;
    }
    client.headArrived();
    return true;
  }

  private void decode(RequestDecoder from) {
    RequestHead head;
    try {
      head = from.nextHead();
    } catch (HttpException malformed) {
      refusal = malformed;
      return;
    }
    boolean pipelined = from.unread().hasRemaining();
    if (!from.ended() && from.isBetweenMessages()) {
      decoders.giveBack(from);
      decoder = null;
    }
    if (head != null) {
      exchange = new Exchange(client, head, new SocketTransport(client, decoder), pipelined);
    }
  }

  @Override
  public boolean read() {
    // On a blocking socket the call is nearly all waiting, so there the read is noted afterwards.
    client
        .trace()
        .mark(client.socket().registration() == null ? Activity.WAIT : Activity.READ_REQUEST);
    if (decoder == null) {
      decoder = decoders.take();
    }
    try {
      decoder.fill(client.socket());
      client.trace().mark(Activity.READ_REQUEST);
      return !decoder.ended();
    } catch (IOException failure) {
      if (failure instanceof SocketFailure socket && client.headTimedOut(socket)) {
        refusal = new HttpException(408, "the request took too long to arrive");
      }
      return refusal != null;
    }
  }

  @Override
  public Task<Response> handle() {
    return exchange != null
        ? exchange.handle(handler)
        : Task.done(Failures.response(requireNonNull(refusal)));
  }

  @Override
  public Task<Boolean> write(Response response) {
    Exchange current = exchange;
    exchange = null;
    if (current != null) {
      return current.write(response);
    }
    return client
        .socket()
        .send(ResponseHead.refusal(response), client.timeouts().write())
        .then(_ -> client.linger())
        .map(_ -> false)
        .recover(_ -> Task.done(false));
  }
}
