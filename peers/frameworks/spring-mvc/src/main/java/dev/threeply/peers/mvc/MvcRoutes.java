package dev.threeply.peers.mvc;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.server.ResponseStatusException;

/** Straight-line code. Every wait holds the request's thread. */
@RestController
class MvcRoutes {
  private static final int LONGEST_WAIT_MS = 60_000;
  private static final int MOST_CALLS = 100;
  private static final String QUERY =
      "SELECT (SELECT name || ' <' || email || '>' FROM threeply_users WHERE id = ?), pg_sleep(?)";

  private final RestClient backend;
  private final JdbcClient database;
  private final AsyncTaskExecutor tasks;

  MvcRoutes(
      RestClient.Builder client,
      @Value("${upstream}") String upstream,
      JdbcClient database,
      AsyncTaskExecutor tasks) {
    this.backend = client.baseUrl(upstream).build();
    this.database = database;
    this.tasks = tasks;
  }

  @GetMapping({"/", "/hello"})
  String hello() {
    return "Hello World\n";
  }

  @GetMapping("/delay")
  String delay(@RequestParam(defaultValue = "100") int ms) throws InterruptedException {
    checkRange(ms, 0, LONGEST_WAIT_MS);
    Thread.sleep(ms);
    return "Waited " + ms + " ms\n";
  }

  @GetMapping("/backend")
  String backend(
      @RequestParam(defaultValue = "3") int calls,
      @RequestParam(defaultValue = "100") int ms,
      @RequestParam(defaultValue = "false") boolean parallel) {
    checkRange(calls, 1, MOST_CALLS);
    checkRange(ms, 0, LONGEST_WAIT_MS);
    if (parallel) {
      Stream.generate(() -> tasks.submitCompletable(() -> call(ms)))
          .limit(calls)
          .toList()
          .forEach(CompletableFuture::join);
    } else {
      for (int i = 0; i < calls; i++) {
        call(ms);
      }
    }
    return calls + " calls\n";
  }

  @GetMapping("/user")
  String user(@RequestParam(defaultValue = "1") int id, @RequestParam(defaultValue = "0") int ms) {
    checkRange(ms, 0, LONGEST_WAIT_MS);
    String user =
        database
            .sql(QUERY)
            .params(id, ms / 1e3)
            .query((row, _) -> row.getString(1))
            .list()
            .getFirst();
    if (user == null) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND);
    }
    return user + "\n";
  }

  private void call(int ms) {
    backend.get().uri("/delay?ms={ms}", ms).retrieve().body(String.class);
  }

  private static void checkRange(int value, int least, int most) {
    if (value < least || value > most) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
    }
  }
}
