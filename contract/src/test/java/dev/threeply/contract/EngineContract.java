package dev.threeply.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The base of every contract test: it runs once for each engine on the class path, or for the one
 * that the system property {@code contract.engine} names.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("engines")
abstract class EngineContract {
  static final Duration BRIEF = Duration.ofMillis(150);
  static final Duration LONG = Duration.ofMinutes(5);

  @Parameter String engine;

  final Settings.Builder settings =
      Settings.builder().port(0).threads(16).timeouts(timeouts("grace"));
  final Warnings warnings = new Warnings();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  Server server;

  static Stream<String> engines() {
    String only = System.getProperty("contract.engine");
    return (only == null ? Engine.all().stream() : Stream.of(Engine.named(only))).map(Engine::name);
  }

  boolean has(Difference difference) {
    return Difference.of(engine).contains(difference);
  }

  /** Timeouts of which the named ones are brief, so that no other can explain what a test sees. */
  static Timeouts timeouts(String... brief) {
    Function<String, Duration> of = name -> List.of(brief).contains(name) ? BRIEF : LONG;
    return new Timeouts(
        of.apply("idle"),
        of.apply("read"),
        of.apply("write"),
        of.apply("fetch"),
        of.apply("grace"),
        of.apply("handler"));
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(10, MILLISECONDS)
        .atMost(60, SECONDS)
        .untilAsserted(assertion);
  }

  <T extends AutoCloseable> T closeLater(T resource) {
    opened.push(resource);
    return resource;
  }

  Server serve(Handler handler) throws IOException {
    server = closeLater(Engine.named(engine).serve(handler, settings.build()));
    return server;
  }

  RawClient connect() throws IOException {
    return closeLater(new RawClient(server.address()));
  }

  /** Serves the task's result as text, and returns the answer to one request. */
  Answer answerOf(Task<?> task) throws IOException {
    serve(_ -> task.map(result -> Response.text(result.toString())));
    return connect().get("/");
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
    warnings.close();
  }
}
