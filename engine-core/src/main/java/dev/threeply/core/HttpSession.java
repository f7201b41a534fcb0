package dev.threeply.core;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.util.Objects.requireNonNull;

import dev.threeply.api.Activity;
import dev.threeply.api.Handler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Task;
import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.RequestDecoder;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads request heads from a client, and turns each into an {@link Exchange}. */
public final class HttpSession implements Session {
  private enum Phase {
    SERVING,
    AWAITING_REQUEST,
    AWAITING_REST_OF_HEAD
  }

  private final ClientConnection client;
  private final Handler handler;
  private final DecoderCache spare;
  private Phase phase = Phase.SERVING;
  private @Nullable RequestDecoder decoder;
  private @Nullable RequestHead head;

  /** Set once no further request can come: how to part from the client. */
  private @Nullable Task<Boolean> farewell;

  public HttpSession(ClientConnection client, Handler handler, DecoderCache spare) {
    this.client = client;
    this.handler = handler;
    this.spare = spare;
  }

  @Override
  public boolean hasWork() {
    if (head == null && farewell == null && decoder != null) {
      client.trace().mark(Activity.PARSE);
      decode(decoder);
    }
    boolean due = head != null || farewell != null;
    enter(due ? Phase.SERVING : waitingPhase());
    return due;
  }

  private void decode(RequestDecoder from) {
    try {
      head = from.nextHead();
    } catch (HttpException malformed) {
      farewell = refusal(malformed.status(), String.valueOf(malformed.getMessage()));
      return;
    }
    if (from.ended() && head == null) {
      farewell = Task.done(false);
    } else if (!from.ended() && from.isBetweenMessages()) {
      spare.giveBack(from);
      decoder = null;
    }
  }

  private Phase waitingPhase() {
    boolean begun = decoder != null && !decoder.isBetweenMessages();
    return begun ? Phase.AWAITING_REST_OF_HEAD : Phase.AWAITING_REQUEST;
  }

  /** A phase's clock starts once, so a client can't hold it off with a byte now and then. */
  private void enter(Phase next) {
    if (phase == next) {
      return;
    }
    phase = next;
    client.idle(next == Phase.AWAITING_REQUEST);
    switch (next) {
      case SERVING -> client.socket().endWait();
      case AWAITING_REQUEST -> client.socket().beginWait(OP_READ, client.timeouts().idle());
      case AWAITING_REST_OF_HEAD -> client.socket().beginWait(OP_READ, client.timeouts().read());
    }
  }

  @Override
  public void receive() {
    // On a blocking socket the call is nearly all waiting, so there the read is noted afterwards.
    client.trace().mark(client.socket().watch() == null ? Activity.WAIT : Activity.READ_REQUEST);
    try {
      input().fill(client.socket());
      client.trace().mark(Activity.READ_REQUEST);
    } catch (IOException failure) {
      boolean slow = failure instanceof SocketFailure socket && socket.timedOut();
      farewell =
          slow && phase == Phase.AWAITING_REST_OF_HEAD
              ? refusal(408, "the request took too long to arrive")
              : Task.done(false);
    }
  }

  @Override
  public Task<Boolean> work() {
    RequestHead request = head;
    if (request == null) {
      return requireNonNull(farewell);
    }
    head = null;
    var writer = new WireWriter(client.socket(), client.timeouts().write());
    return new Exchange(client, request, decoder, writer).answer(handler);
  }

  /** What has arrived and is not yet decoded, for an engine that brings a parser of its own. */
  public InputBuffer input() {
    if (decoder == null) {
      decoder = spare.take();
    }
    return decoder;
  }

  /** Receives more for such an engine, on the usual clocks. False if nothing more will come. */
  public boolean receiveUndecoded() {
    enter(waitingPhase());
    receive();
    return farewell == null && !input().ended();
  }

  /** Stops the clock: such an engine has found a whole head. */
  public void headArrived() {
    client.trace().mark(Activity.PARSE);
    enter(Phase.SERVING);
  }

  private Task<Boolean> refusal(int status, String reason) {
    return client
        .socket()
        .send(ResponseHead.refusal(status, reason), client.timeouts().write())
        .then(_ -> client.linger())
        .recover(_ -> Task.done(false));
  }
}
