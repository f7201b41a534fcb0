package dev.threeply.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A safe way in which an engine may depart from the contract. The tests then expect what is said
 * here. An engine lists its own, one on each line, in the resource {@code differences/ENGINE.txt}.
 */
enum Difference {
  /** Headers past the size limit get 400, not 431. */
  LARGE_HEADERS_GET_400,
  /** Another protocol version than 1.0 and 1.1 gets 400, not 505. */
  OTHER_VERSIONS_GET_400,
  /** A method that holds a forbidden character gets 500, not 400. */
  MALFORMED_METHOD_GETS_500,
  /** An empty line before a request gets 400, and is not skipped. */
  LEADING_EMPTY_LINE_GETS_400,
  /** A chunked request with chunk extensions or trailers gets 400. */
  CHUNK_EXTRAS_GET_400,
  /** One chunk of a request that is larger than 8 MiB gets 413, even if the handler streams it. */
  HUGE_CHUNK_GETS_413,
  /** A response with a header that is not ASCII becomes a 500. */
  NON_ASCII_RESPONSE_HEADER_GETS_500,
  /** A client that sends "TE: trailers" gets a trailer after a stream. */
  STREAMS_GET_A_TRAILER,
  /** A request's header X-HELIDON-CN does not reach the handler. */
  DROPS_X_HELIDON_CN,
  /** A client past the cap on connections waits to be accepted, and gets no 503. */
  CLIENTS_PAST_THE_CAP_WAIT,
  /** While no descriptor is free the port is closed, and clients that waited on it are reset. */
  PORT_CLOSES_WITHOUT_DESCRIPTORS;

  static Set<Difference> of(String engine) {
    try (InputStream list =
        Difference.class.getResourceAsStream("/differences/" + engine + ".txt")) {
      String names = list == null ? "" : new String(list.readAllBytes(), UTF_8);
      return names
          .lines()
          .map(String::strip)
          .filter(name -> !name.isEmpty())
          .map(Difference::valueOf)
          .collect(Collectors.toSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
