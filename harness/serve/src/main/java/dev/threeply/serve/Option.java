package dev.threeply.serve;

import dev.threeply.api.Settings;
import dev.threeply.api.Timeouts;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.input.Durations;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that {@code serve} takes: an option on the command line, a key in a scenario. */
public enum Option {
  ENGINE(
      "NAME",
      "event-loop",
      "thread-pool, event-loop, virtual-threads, or a control: thread-per-connection, virtual-threads-plain."),
  ENGINE_JAR(
      "FILE", "A jar with an engine of your own. If it has just one, --engine may be left out."),
  PROTOCOL("NAME", "http", "http, or raw TCP: echo, echo-upcase."),
  HOST(
      "ADDRESS", Defaults.ALL.address().getHostString(), "Where to listen; 0.0.0.0 is everywhere."),
  PORT("N", Defaults.ALL.address().getPort(), "0 picks a free one."),
  HANDLER("FILE", "Serve your own handler: a .java file, a .jar, or example:NAME."),
  HANDLER_CLASS("NAME", "The handler's class, in a jar or in a file that has several."),
  ROOT("DIR", "Where files come from. Default: a generated sample."),
  UPSTREAM("URL", "The server behind /backend and /proxy. Default: a process of our own."),
  JDBC_URL(
      "URL",
      "PostgreSQL for /user, or your handler's database."
          + " Default: THREEPLY_JDBC_URL, or else H2 in a process of our own."),
  DB_POOL("N", 10, "Connections to the database."),
  CPU_SPEED("ROUNDS", "What /cpu computes for each millisecond. Default: measured."),
  PREPARE(
      "LIST",
      "What to set up before listening, not at first need: any of files,backend,database,cpu."),
  THREADS("N", Defaults.ALL.threads(), "The size of thread-pool's pool."),
  LOOPS("N", Defaults.ALL.loops(), "The loops of event-loop."),
  WORKERS("N", Defaults.ALL.workers(), "The threads that run event-loop's blocking code."),
  PROCESSES("N", 1, "Processes on the one port. Above 1, answers carry X-Node-Id."),
  SHARE_PORT("", Defaults.ALL.sharePort(), "Let other servers listen on this port too."),
  BACKLOG("N", Defaults.ALL.backlog(), "Connections that the kernel holds until accepted."),
  MAX_CONNECTIONS("N", Defaults.ALL.maxConnections(), "Clients at once, if descriptors allow."),
  FETCH_CONNECTIONS("N", Defaults.ALL.fetchConnections(), "Connections to each server called."),
  IDLE_TIMEOUT(Timeouts.DEFAULT.idle(), "The wait for a request to begin."),
  READ_TIMEOUT(Timeouts.DEFAULT.read(), "The wait for a whole head, or a piece of a body."),
  WRITE_TIMEOUT(Timeouts.DEFAULT.write(), "The wait for a client to read on."),
  FETCH_TIMEOUT(Timeouts.DEFAULT.fetch(), "The wait for each step of a call to another server."),
  HANDLER_TIMEOUT(
      Timeouts.DEFAULT.handler(), "The wait for a handler to begin its response; then 504."),
  GRACE(Timeouts.DEFAULT.grace(), "The wait for requests in flight on SIGTERM or Ctrl-C.");

  /** An enum's constants can't read its own static fields. */
  private static final class Defaults {
    static final Settings ALL = Settings.builder().build();
  }

  private final String label;
  private final @Nullable String byDefault;
  private final String description;

  Option(String label, String description) {
    this(label, null, description);
  }

  Option(Duration byDefault, String description) {
    this("TIME", Durations.format(byDefault), description);
  }

  Option(String label, @Nullable Object byDefault, String description) {
    this.label = label;
    this.byDefault = byDefault == null ? null : byDefault.toString();
    this.description = description;
  }

  /** The option of this key, in any letter case, and with _ in place of - as TOML often has it. */
  public static Option named(String key) {
    for (Option option : values()) {
      if (option.name().equalsIgnoreCase(key.replace('-', '_'))) {
        return option;
      }
    }
    String keys = Stream.of(values()).map(Option::key).collect(Collectors.joining(", "));
    throw new BadInput("'" + key + "' is not a setting: choose from " + keys);
  }

  /** Such as {@code db-pool}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What stands for the value in help; empty for a switch. */
  public String label() {
    return label;
  }

  public Optional<String> byDefault() {
    return Optional.ofNullable(byDefault);
  }

  public String description() {
    return description;
  }

  BadInput mistake(String problem) {
    return new BadInput(key() + ": " + problem);
  }
}
