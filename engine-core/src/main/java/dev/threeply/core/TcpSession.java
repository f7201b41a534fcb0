package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.StreamHandler;
import dev.threeply.api.Task;
import dev.threeply.wire.Framing;
import dev.threeply.wire.InputBuffer;

/** Raw TCP: the whole connection is one piece of work. */
public final class TcpSession implements Session {
  private final ClientConnection client;
  private final StreamHandler handler;

  public TcpSession(ClientConnection client, StreamHandler handler) {
    this.client = client;
    this.handler = handler;
  }

  @Override
  public boolean hasWork() {
    return true;
  }

  @Override
  public void receive() {
    throw new IllegalStateException("there is always work: the handler pulls its own input");
  }

  @Override
  public Task<Boolean> work() {
    client.idle(true); // there are no requests to finish when the server closes
    return Task.defer(this::converse).then(_ -> client.linger()).recover(this::failed);
  }

  private Task<TimedSocket> converse() throws Exception {
    Body input = new IncomingBody(client.socket(), new InputBuffer(), client.timeouts().idle());
    Body output = handler.connect(input);
    client.resources().add(output);
    return new WireWriter(client.socket(), client.timeouts().write())
        .stream("", Framing.UNTIL_CLOSE, new OutgoingBody(output));
  }

  private Task<Boolean> failed(Throwable cause) {
    if (!(cause instanceof SocketFailure)) {
      Failures.log("a TCP connection", cause);
      client.socket().reset();
    }
    return Task.done(false);
  }
}
