package dev.threeply.generator.plan;

import dev.threeply.formats.input.BadInput;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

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

  Optional<String> header(String name) {
    return headers.stream().filter(own -> own.is(name)).map(Header::value).findFirst();
  }
}
