package dev.threeply.wire;

import dev.threeply.api.Headers;
import dev.threeply.api.HttpException;
import java.util.List;
import java.util.OptionalLong;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** Finds responses in what an upstream server sends. A malformed one is a 502. */
public final class ResponseDecoder extends MessageDecoder {
  /**
   * The head of a final response.
   *
   * @param length the declared size, which a HEAD response has without the bytes
   * @param keepAlive whether the server will take another request on this connection
   */
  public record Head(int status, Headers headers, OptionalLong length, boolean keepAlive) {}

  public ResponseDecoder() {
    super(
        found ->
            new HttpParser(
                (HttpParser.ResponseHandler) found, Limits.HEAD_BYTES, HttpCompliance.RFC7230));
  }

  /** The head of the answer to a request with this method, or null until it has arrived. */
  public @Nullable Head nextHead(String method) {
    while (parseHead()) {
      Headers headers = takeHeaders();
      if (found.status < 100 || found.status == 101 || found.status > 599) {
        throw new HttpException(502, "the upstream answered with status " + found.status);
      }
      if (found.status >= 200) {
        return head(method, headers);
      }
      endBody();
    }
    return null;
  }

  private Head head(String method, Headers headers) {
    List<String> codings = headers.tokens("Transfer-Encoding");
    if (!codings.isEmpty() && !codings.equals(List.of("chunked"))) {
      throw new HttpException(502, "the upstream used a transfer coding other than chunked");
    }
    boolean noContent = Statuses.forbidsBody(found.status);
    long declared = noContent ? 0 : parser.getContentLength();
    boolean sized = noContent || headers.first("Content-Length").isPresent();
    boolean bodiless = noContent || method.equals("HEAD") || (sized && declared == 0);
    if (bodiless) {
      endBody();
    }
    boolean delimited = bodiless || sized || !codings.isEmpty();
    boolean keepAlive = KeepAlive.isWanted(found.version == HttpVersion.HTTP_1_1, headers);
    OptionalLong length = sized ? OptionalLong.of(declared) : OptionalLong.empty();
    return new Head(found.status, headers, length, keepAlive && delimited);
  }

  @Override
  HttpException explain(HttpException problem) {
    return new HttpException(502, "bad answer from the upstream: " + problem.getMessage());
  }
}
