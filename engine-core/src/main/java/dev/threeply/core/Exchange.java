package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Activity;
import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.wire.Framing;
import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import org.jspecify.annotations.Nullable;

/** One request from its head to the end of its response. */
public final class Exchange {
  private final ClientConnection client;
  private final RequestHead head;
  private final ResponseWriter writer;
  private final @Nullable RequestBody body;

  /** Whether the client has sent more than this request, and may be sending still. */
  private final boolean pipelined;

  /**
   * The input buffer holds the request's body. It may be null if there is neither that nor more.
   */
  public Exchange(
      ClientConnection client,
      RequestHead head,
      @Nullable InputBuffer input,
      ResponseWriter writer) {
    this.client = client;
    this.head = head;
    this.writer = writer;
    this.body =
        head.hasBody() ? new RequestBody(client, head, requireNonNull(input), writer) : null;
    this.pipelined = input != null && input.unread().hasRemaining();
  }

  /** Calls the handler. The task gives whether the connection stays open. */
  public Task<Boolean> answer(Handler handler) {
    Task<Response> answer = call(handler);
    if (answer instanceof Task.Done(Response ready) && ready.body() instanceof WholeBody) {
      try {
        return send(ready);
      } catch (RuntimeException | Error failure) {
        return Task.failed(failure);
      }
    }
    return answer.then(this::startBody).recover(this::errorResponse).then(this::send);
  }

  private Task<Response> call(Handler handler) {
    client.trace().mark(Activity.PROCESS);
    Body content = body != null ? body : Body.empty();
    try {
      Request request = Request.of(head.method(), head.target(), head.headers(), content);
      return requireNonNull(handler.handle(request), "the handler returned null");
    } catch (Throwable failure) {
      return Task.failed(failure);
    }
  }

  private Task<Response> startBody(Response response) {
    if (response.body() instanceof WholeBody) {
      return Task.done(response);
    }
    client.resources().add(response.body());
    var outgoing = new OutgoingBody(response.body());
    Task<Body> started =
        ResponseHead.sendsBody(head, response.status()) ? outgoing.started() : Task.done(outgoing);
    return started.map(content -> new Response(response.status(), response.headers(), content));
  }

  private Task<Response> errorResponse(Throwable cause) {
    client.report(describe(), cause);
    return Task.done(Failures.response(cause));
  }

  private Task<Boolean> send(Response response) {
    client.trace().mark(Activity.FORMAT);
    boolean reusable = body == null || body.beginResponse(response.body());
    ResponseHead reply = ResponseHead.to(head, response, reusable && !client.serverIsClosing());
    Task<?> sending = writer.write(reply, response.body());
    if (sending instanceof SocketWait<?> write && client.isDoneAtOnce(write)) {
      return finish(reply);
    }
    return sending.then(_ -> finish(reply)).recover(cause -> abort(reply, cause));
  }

  private Task<Boolean> finish(ResponseHead reply) {
    client.resources().closeAll();
    client.trace().mark(Activity.FINISH);
    if (!reply.keepAlive()) {
      boolean clientIsDone = !head.keepAlive() && body == null && !pipelined;
      return clientIsDone ? Task.done(false) : client.linger();
    }
    return body == null
        ? Task.done(true)
        : body.skipRest().then(complete -> complete ? Task.done(true) : client.linger());
  }

  /** The status has been sent, so all that can tell the client is a response that never ends. */
  private Task<Boolean> abort(ResponseHead reply, Throwable cause) {
    client.trace().mark(Activity.FINISH);
    if (!(cause instanceof SocketFailure)) {
      client.report(describe(), cause);
    }
    if (reply.framing() == Framing.UNTIL_CLOSE) {
      client.socket().reset();
    }
    return Task.done(false);
  }

  /** Without the query, which may hold secrets. */
  private String describe() {
    int query = head.target().indexOf('?');
    return head.method() + " " + (query < 0 ? head.target() : head.target().substring(0, query));
  }
}
