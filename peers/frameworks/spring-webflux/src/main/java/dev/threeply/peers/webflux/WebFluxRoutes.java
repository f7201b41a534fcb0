package dev.threeply.peers.webflux;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reactive code. Only the query holds a thread, because JDBC can only block. */
@RestController
class WebFluxRoutes {
  private static final int LONGEST_WAIT_MS = 60_000;
  private static final int MOST_CALLS = 100;
  private static final String QUERY =
      "SELECT (SELECT name || ' <' || email || '>' FROM threeply_users WHERE id = ?), pg_sleep(?)";

  private final WebClient backend;
  private final JdbcClient database;

  WebFluxRoutes(
      WebClient.Builder client, @Value("${upstream}") String upstream, JdbcClient database) {
    this.backend = client.baseUrl(upstream).build();
    this.database = database;
  }

  @GetMapping({"/", "/hello"})
  Mono<String> hello() {
    return Mono.just("Hello World\n");
  }

  @GetMapping("/delay")
  Mono<String> delay(@RequestParam(defaultValue = "100") int ms) {
    checkRange(ms, 0, LONGEST_WAIT_MS);
    return Mono.delay(Duration.ofMillis(ms)).thenReturn("Waited " + ms + " ms\n");
  }

  @GetMapping("/backend")
  Mono<String> backend(
      @RequestParam(defaultValue = "3") int calls,
      @RequestParam(defaultValue = "100") int ms,
      @RequestParam(defaultValue = "false") boolean parallel) {
    checkRange(calls, 1, MOST_CALLS);
    checkRange(ms, 0, LONGEST_WAIT_MS);
    return Flux.range(0, calls)
        .flatMap(_ -> call(ms), parallel ? calls : 1)
        .then(Mono.just(calls + " calls\n"));
  }

  @GetMapping("/user")
  Mono<String> user(
      @RequestParam(defaultValue = "1") int id, @RequestParam(defaultValue = "0") int ms) {
    checkRange(ms, 0, LONGEST_WAIT_MS);
    return Mono.fromCallable(() -> query(id, ms))
        .subscribeOn(Schedulers.boundedElastic())
        .map(user -> user + "\n")
        .switchIfEmpty(Mono.error(() -> new ResponseStatusException(HttpStatus.NOT_FOUND)));
  }

  private Mono<String> call(int ms) {
    return backend.get().uri("/delay?ms={ms}", ms).retrieve().bodyToMono(String.class);
  }

  private @Nullable String query(int id, int ms) {
    return database
        .sql(QUERY)
        .params(id, ms / 1e3)
        .query((row, _) -> row.getString(1))
        .list()
        .getFirst();
  }

  private static void checkRange(int value, int least, int most) {
    if (value < least || value > most) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
    }
  }
}
