package dev.threeply.serve;

import static dev.threeply.serve.Option.BACKLOG;
import static dev.threeply.serve.Option.CPU_SPEED;
import static dev.threeply.serve.Option.DB_POOL;
import static dev.threeply.serve.Option.ENGINE;
import static dev.threeply.serve.Option.ENGINE_JAR;
import static dev.threeply.serve.Option.FETCH_CONNECTIONS;
import static dev.threeply.serve.Option.FETCH_TIMEOUT;
import static dev.threeply.serve.Option.GRACE;
import static dev.threeply.serve.Option.HANDLER;
import static dev.threeply.serve.Option.HANDLER_TIMEOUT;
import static dev.threeply.serve.Option.HOST;
import static dev.threeply.serve.Option.IDLE_TIMEOUT;
import static dev.threeply.serve.Option.JDBC_URL;
import static dev.threeply.serve.Option.LOOPS;
import static dev.threeply.serve.Option.MAX_CONNECTIONS;
import static dev.threeply.serve.Option.PORT;
import static dev.threeply.serve.Option.PREPARE;
import static dev.threeply.serve.Option.PROCESSES;
import static dev.threeply.serve.Option.PROTOCOL;
import static dev.threeply.serve.Option.READ_TIMEOUT;
import static dev.threeply.serve.Option.ROOT;
import static dev.threeply.serve.Option.SHARE_PORT;
import static dev.threeply.serve.Option.THREADS;
import static dev.threeply.serve.Option.UPSTREAM;
import static dev.threeply.serve.Option.WORKERS;
import static dev.threeply.serve.Option.WRITE_TIMEOUT;

import dev.threeply.api.Settings;
import dev.threeply.api.Timeouts;
import dev.threeply.formats.input.BadInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to serve, and how. The form of each value is checked here; files, the engine's name and the
 * port are checked when a server starts, which may be on another machine.
 *
 * @param given text by {@link Option#key}, without the defaults
 */
public record ServeOptions(Map<String, String> given) {
  public static final ServeOptions DEFAULT = of(Map.of());

  public ServeOptions {
    var byKey = new TreeMap<String, String>();
    given.forEach((key, value) -> byKey.put(Option.named(key).key(), value.strip()));
    given = Collections.unmodifiableMap(byKey);
  }

  /** Options from keys and values as a user wrote them. A mistake is a {@link BadInput}. */
  public static ServeOptions of(Map<String, String> given) {
    return new ServeOptions(given).checked();
  }

  public ServeOptions with(String key, Object value) {
    var changed = new HashMap<>(given);
    changed.put(Option.named(key).key(), value.toString());
    return of(changed);
  }

  /** Every value in force, defaults included. The JDBC URL may hold a password. */
  public Map<String, String> effective() {
    var all = new TreeMap<String, String>();
    for (Option option : Option.values()) {
      find(option).ifPresent(value -> all.put(option.key(), value));
    }
    return all;
  }

  public String engine() {
    return text(ENGINE);
  }

  public Protocol protocol() {
    return OptionValues.choice(PROTOCOL, text(PROTOCOL), Protocol.class);
  }

  public int processes() {
    return count(PROCESSES, 64);
  }

  public Settings settings() {
    try {
      return Settings.builder()
          .host(text(HOST))
          .port(OptionValues.number(PORT, text(PORT), 0, 65_535))
          .sharePort(OptionValues.truth(SHARE_PORT, text(SHARE_PORT)))
          .backlog(count(BACKLOG, 1_000_000))
          .maxConnections(count(MAX_CONNECTIONS, 10_000_000))
          .fetchConnections(count(FETCH_CONNECTIONS, 1_000_000))
          .threads(count(THREADS, 100_000))
          .loops(count(LOOPS, 1_024))
          .workers(count(WORKERS, 100_000))
          .timeouts(timeouts())
          .build();
    } catch (IllegalArgumentException e) {
      throw new BadInput(e.getMessage() + ": give an address of this machine, like 127.0.0.1", e);
    }
  }

  /** The keys alone: a value may be a secret, and this ends up in logs. */
  @Override
  public String toString() {
    return "ServeOptions" + given.keySet();
  }

  int dbPool() {
    return count(DB_POOL, 10_000);
  }

  Set<Dependency> prepared() {
    return find(PREPARE).stream()
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .filter(name -> !name.isBlank())
        .map(name -> OptionValues.choice(PREPARE, name, Dependency.class))
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Dependency.class)));
  }

  Optional<String> find(Option option) {
    return Optional.ofNullable(given.get(option.key())).or(option::byDefault);
  }

  private ServeOptions checked() {
    settings();
    processes();
    dbPool();
    prepared();
    find(UPSTREAM).ifPresent(url -> OptionValues.httpUrl(UPSTREAM, url));
    find(CPU_SPEED).ifPresent(speed -> OptionValues.number(CPU_SPEED, speed, 1, 100_000_000));
    find(JDBC_URL).ifPresent(DatabasePool::checkForm);
    find(ENGINE_JAR).ifPresent(path -> checkPath(ENGINE_JAR, path));
    find(ROOT).ifPresent(path -> checkPath(ROOT, path));
    find(HANDLER).ifPresent(path -> checkPath(HANDLER, path));
    if (protocol() != Protocol.HTTP && find(HANDLER).isPresent()) {
      throw HANDLER.mistake("a handler speaks HTTP: leave out the protocol, or the handler");
    }
    return this;
  }

  /** An empty path would mean the current folder, and is most often a variable that isn't set. */
  private static void checkPath(Option option, String path) {
    try {
      if (!path.startsWith(Examples.PREFIX) && Path.of(path).toString().isEmpty()) {
        throw option.mistake("the path is empty: give one, or leave the option out");
      }
    } catch (InvalidPathException e) {
      throw option.mistake("not a path here (" + e.getReason() + "): check it, and LANG");
    }
  }

  private Timeouts timeouts() {
    return new Timeouts(
        timeout(IDLE_TIMEOUT),
        timeout(READ_TIMEOUT),
        timeout(WRITE_TIMEOUT),
        timeout(FETCH_TIMEOUT),
        timeout(GRACE),
        timeout(HANDLER_TIMEOUT));
  }

  private Duration timeout(Option option) {
    return OptionValues.timeout(option, text(option));
  }

  private int count(Option option, int most) {
    return OptionValues.number(option, text(option), 1, most);
  }

  private String text(Option option) {
    return find(option).orElseThrow();
  }
}
