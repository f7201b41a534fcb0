package dev.threeply.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/**
 * A request as a handler sees it.
 *
 * @param target the path and query as they were sent, in ASCII and still percent-encoded
 * @param path the path, decoded as UTF-8. Nothing else is changed: {@code ..} stays.
 */
public record Request(String method, String target, String path, Headers headers, Body body) {
  /** A request for this target. A path that isn't percent-encoded UTF-8 is refused with 400. */
  public static Request of(String method, String target, Headers headers, Body body) {
    int query = target.indexOf('?');
    String path = decode(query < 0 ? target : target.substring(0, query));
    if (path.indexOf('\0') >= 0) {
      throw new HttpException(400, "the path holds a NUL character");
    }
    return new Request(method, target, path, headers, body);
  }

  /** A GET with no headers, as for a test. */
  public static Request get(String target) {
    return of("GET", target, Headers.NONE, Body.empty());
  }

  /** The first query parameter of this name, decoded as a form is. */
  public Optional<String> query(String name) {
    int separator = target.indexOf('?');
    while (separator >= 0) {
      int next = target.indexOf('&', separator + 1);
      String pair = target.substring(separator + 1, next < 0 ? target.length() : next);
      int equals = pair.indexOf('=');
      if (decodeForm(equals < 0 ? pair : pair.substring(0, equals)).equals(name)) {
        return Optional.of(equals < 0 ? "" : decodeForm(pair.substring(equals + 1)));
      }
      separator = next;
    }
    return Optional.empty();
  }

  public Optional<String> header(String name) {
    return headers.first(name);
  }

  private static String decodeForm(String text) {
    return decode(text.replace('+', ' '));
  }

  private static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    try {
      byte[] bytes = URLDecoder.decode(text.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException _) {
      throw new HttpException(400, "the URL is not percent-encoded UTF-8");
    }
  }
}
