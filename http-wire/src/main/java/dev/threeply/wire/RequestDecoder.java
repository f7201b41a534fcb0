package dev.threeply.wire;

import dev.threeply.api.HttpException;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** Finds requests in what a client sends. */
public final class RequestDecoder extends MessageDecoder {
  public RequestDecoder() {
    super(
        found ->
            new HttpParser(
                (HttpParser.RequestHandler) found, Limits.HEAD_BYTES, HttpCompliance.STRICT));
  }

  /** The next request's head, or null until all of it has arrived. */
  public @Nullable RequestHead nextHead() {
    if (!parseHead()) {
      return null;
    }
    boolean http11 = found.version == HttpVersion.HTTP_1_1;
    if (!http11 && found.version != HttpVersion.HTTP_1_0) {
      throw new HttpException(505, "this server speaks HTTP/1.0 and HTTP/1.1");
    }
    RequestHead head = RequestHead.of(found.method, found.target, http11, takeHeaders());
    if (!head.hasBody()) {
      endBody();
    }
    return head;
  }

  @Override
  HttpException explain(HttpException problem) {
    return problem;
  }
}
