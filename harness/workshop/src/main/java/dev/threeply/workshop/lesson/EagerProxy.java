package dev.threeply.workshop.lesson;

import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;

/** Wrong on purpose: it keeps reading from the backend, however slowly the client reads. */
public record EagerProxy(URI upstream) implements Handler {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  @Override
  public Task<Response> handle(Request request) {
    var queue = new LinkedBlockingQueue<Optional<byte[]>>();
    var call = HttpRequest.newBuilder(upstream.resolve("stream/big.bin")).build();
    var _ = CLIENT.sendAsync(call, BodyHandlers.ofByteArrayConsumer(queue::add));
    return Task.done(Response.ok(() -> Task.blocking(() -> queue.take().map(ByteBuffer::wrap))));
  }
}
