package dev.threeply.workloads;

import dev.threeply.api.Call;
import dev.threeply.api.Headers;
import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A streaming reverse proxy. Bodies are pulled, so the slower side sets the pace, both ways. */
final class Proxy {
  private static final Pattern TARGET = Pattern.compile("/proxy(?:/|(?=\\?)|$)(.*)");

  /** Servers differ on which characters end a path segment, so this counts all of them. */
  private static final Pattern PARENT_SEGMENT = Pattern.compile("[/\\\\]\\.\\.(?:[/\\\\;]|$)");

  /** Matches the characters that browsers send unescaped, and that {@link URI} refuses. */
  private static final Pattern NOT_IN_A_URI =
      Pattern.compile("[^\\w\\-.~!$&'()*+,;=:@/?%]|%(?!\\p{XDigit}{2})");

  private Proxy() {}

  static Task<Response> forward(URI upstream, Request request) {
    Headers headers = HopByHop.strip(request.headers()).plus("Via", "1.1 threeply");
    var call = new Call(request.method(), under(upstream, rest(request)), headers, request.body());
    return Task.fetch(call)
        .map(reply -> new Response(reply.status(), HopByHop.strip(reply.headers()), reply.body()));
  }

  /** Appends the target as text. Resolving it as a URL would let it name another host. */
  static URI under(URI upstream, String target) {
    String base = upstream.toString();
    return URI.create(base.endsWith("/") ? base + target.substring(1) : base + target);
  }

  private static String rest(Request request) {
    Matcher target = TARGET.matcher(request.target());
    if (!target.matches() || PARENT_SEGMENT.matcher(request.path()).find()) {
      throw new HttpException(400, "the path must begin with /proxy/ and hold no '..'");
    }
    return NOT_IN_A_URI
        .matcher("/" + target.group(1))
        .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
  }
}
