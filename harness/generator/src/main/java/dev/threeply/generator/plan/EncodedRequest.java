package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A target, encoded once for the whole run.
 *
 * @param bytes direct, so that a write copies nothing
 * @param isIdempotent whether it is safe to send twice (RFC 9110, 9.2.2)
 */
public record EncodedRequest(
    Target target,
    ByteBuffer bytes,
    ExpectedText expectedText,
    boolean isHead,
    boolean isIdempotent) {
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");
  private static final Set<String> WITH_BODY = Set.of("POST", "PUT", "PATCH");

  public static EncodedRequest of(Target target, Plan plan) {
    ByteBuffer head = UTF_8.encode(head(target, plan));
    ByteBuffer body = target.message().body().duplicate();
    ByteBuffer bytes = ByteBuffer.allocateDirect(head.remaining() + body.remaining());
    return new EncodedRequest(
        target,
        bytes.put(head).put(body).flip(),
        new ExpectedText(target.check().text()),
        target.message().method().equals("HEAD"),
        IDEMPOTENT.contains(target.message().method()));
  }

  /** The same request, with a position in its bytes that another thread may move. */
  public EncodedRequest copy() {
    return new EncodedRequest(target, bytes.duplicate(), expectedText, isHead, isIdempotent);
  }

  static String head(Target target, Plan plan) {
    if (target.origin().scheme() == Origin.Scheme.TCP) {
      return "";
    }
    RequestContent message = completed(target, plan).message();
    String version = plan.has(Plan.Option.HTTP_1_0) ? "HTTP/1.0" : "HTTP/1.1";
    return message.headers().stream()
        .sorted(Comparator.comparing(header -> !header.is("Host")))
        .map(header -> header.name() + ": " + header.value() + "\r\n")
        .collect(
            Collectors.joining(
                "", message.method() + " " + message.path() + " " + version + "\r\n", "\r\n"));
  }

  private static Target completed(Target target, Plan plan) {
    Target addressed = framed(target).withDefault(new Header("Host", target.origin().authority()));
    boolean keepAlive = !plan.has(Plan.Option.NEW_CONNECTIONS);
    boolean impliedByVersion = keepAlive != plan.has(Plan.Option.HTTP_1_0);
    return impliedByVersion
        ? addressed
        : addressed.withDefault(new Header("Connection", keepAlive ? "Keep-Alive" : "close"));
  }

  private static Target framed(Target target) {
    RequestContent message = target.message();
    Header length = new Header("Content-Length", Integer.toString(message.body().remaining()));
    for (Header header : message.headers()) {
      if (header.is("Transfer-Encoding")
          || (header.is(length.name()) && !header.value().equals(length.value()))) {
        throw new BadInput(
            "the header %s doesn't fit the body of %s bytes: leave it out"
                .formatted(header.name(), length.value()));
      }
    }
    boolean hasBody = message.body().hasRemaining() || WITH_BODY.contains(message.method());
    return hasBody ? target.withDefault(length) : target;
  }
}
