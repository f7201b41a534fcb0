package dev.threeply.generator.plan;

import dev.threeply.formats.input.BadInput;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * What a request says.
 *
 * @param path with the query
 */
public record RequestContent(String method, String path, List<Header> headers, ByteBuffer body) {
  public RequestContent {
    if (!Header.TOKEN.matcher(method).matches()) {
      throw new BadInput("the method must be one word, such as GET or POST");
    }
    headers = List.copyOf(headers);
    body = body.asReadOnlyBuffer();
  }

  boolean has(String header) {
    return headers.stream().anyMatch(own -> own.is(header));
  }
}
