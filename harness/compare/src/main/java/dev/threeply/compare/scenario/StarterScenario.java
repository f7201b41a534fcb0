package dev.threeply.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.input.Durations;
import dev.threeply.formats.input.TomlFile;
import dev.threeply.formats.results.Variables;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The scenario that {@code threeply init} writes.
 *
 * @param backendProperty what tells the service the URL of the stand-in backend
 * @param delay the stand-in's; zero without one
 */
public record StarterScenario(
    ServiceJar jar,
    String path,
    int rate,
    Duration p99,
    Optional<String> backendProperty,
    Duration delay) {
  private static final Duration LONGEST = Duration.ofSeconds(60);
  private static final Pattern NOT_IN_A_PATH = Pattern.compile("[^!-~]|#");

  /** Connections are chosen so that they allow this rate, or twice the user's if that is more. */
  private static final int REACHABLE_RATE = 4_000;

  /** Tomcat accepts no more than 8,192. */
  private static final int MOST_CONNECTIONS = 8_000;

  private static final int TOMCAT_THREADS = 200;

  private static final String SPRING_PAIRS =
      "pairs = [[\"virtual-threads\", \"today\"], [\"larger-pool\", \"today\"]]\n";

  private static final String SPRING_ENTRIES =
      """
      [engine.today]

      [engine.larger-pool]
      arguments = ["--server.tomcat.threads.max=1000", "--spring.threads.virtual.enabled=false"]

      [engine.virtual-threads]
      arguments = ["--spring.threads.virtual.enabled=true"]
      """;

  private static final String ONE_ENTRY =
      """
      [engine.today]

      # [engine.virtual-threads]
      # arguments = ["--threads=virtual"]
      # jvm_options = ["-Dthreads=virtual"]
      """;

  public StarterScenario {
    if (!path.startsWith("/")) {
      throw new BadInput("--path takes a path alone, which starts with /, such as /orders/42");
    }
    if (rate < 1 || rate > 1_000_000) {
      throw new BadInput("--rate must be from 1 to 1000000, not " + rate);
    }
    if (p99.toMillis() <= delay.toMillis() || p99.compareTo(LONGEST) > 0) {
      throw new BadInput(
          "--p99 must be at most 60s, and longer than the backend's delay of "
              + delay.toMillis()
              + "ms");
    }
    if (!backendProperty.orElse("none").matches("[A-Za-z_][\\w.\\[\\]-]*")) {
      throw new BadInput(
          "--backend-property takes a name alone, such as shop.stock-url or STOCK_URL");
    }
  }

  /** It is read back first, so that a file with a mistake is never written. */
  public String textFor(Path file) {
    Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
    String text = String.join("\n", head(), peer(folder), backend(), load());
    new ScenarioFile(TomlFile.parse(file.toString(), text), file.toString(), folder)
        .read(Scenario.Length.FULL);
    return text;
  }

  private String head() {
    String question =
        jar.isSpringBoot() ? "Should %s move to virtual threads?" : "How much load can %s take?";
    return """
        # 'threeply compare' runs this file, and --check prints the plan. See docs/your-service.md.
        format = 1
        name = "%s"
        question = "%s"
        budget = "24m"
        %s"""
        .formatted(
            jar.name(), question.formatted(jar.name()), jar.isSpringBoot() ? SPRING_PAIRS : "");
  }

  private String peer(Path folder) {
    String file =
        (jar.file().startsWith(folder) ? folder.relativize(jar.file()) : jar.file()).toString();
    Optional<String> variable = backendProperty.filter(name -> name.matches("[A-Z0-9_]+"));
    Optional<String> property = backendProperty.filter(_ -> variable.isEmpty());
    String run = "\"-jar\", " + quoted(Variables.escape(file));
    String words =
        jar.isSpringBoot()
            ? run
                + ",\n  \"--server.address={{host}}\", \"--server.port={{port}}\""
                + property.map(name -> ", \"--" + name + "={{upstream}}\"").orElse("")
            : property.map(name -> "\"-D" + name + "={{upstream}}\", ").orElse("") + run;
    String listen =
        jar.isSpringBoot()
            ? ""
            : "# The service must listen here. If it reads other names or arguments, use those.\nenvironment.HOST = \"{{host}}\"\nenvironment.PORT = \"{{port}}\"\n";
    return """
        # The service starts with its own configuration, so the load reaches the database and the
        # other services that it names there. Point them at ones that you may load.
        [peer]
        name = "%s"
        command = [
          "{{java}}", %s,
        ]
        files = [%s]
        %s%sstart_timeout = "2m"
        # ready = "%s"
        # environment.DB_PASSWORD = "${DB_PASSWORD}"

        # Each entry is the service with further arguments or JVM options.
        %s"""
        .formatted(
            jar.name(),
            words,
            quoted(file),
            listen,
            variable.map(name -> "environment." + name + " = \"{{upstream}}\"\n").orElse(""),
            jar.isSpringBoot() ? "/actuator/health" : "/health",
            jar.isSpringBoot() ? SPRING_ENTRIES : ONE_ENTRY);
  }

  private String backend() {
    return backendProperty.isPresent()
        ? """
        # A stand-in for the service that it calls. It gives this answer to any request.
        [backend]
        delay = "%sms"
        body = '{}'
        """
            .formatted(delay.toMillis())
        : """
        # If it calls another service, give it "{{upstream}}" as that one's URL, and a stand-in:
        # [backend]
        # delay = "100ms"
        # body = '{}'
        """;
  }

  private String load() {
    long inFlight = Math.max(REACHABLE_RATE * delay.toMillis(), 2L * rate * p99.toMillis()) / 1_000;
    int connections = Math.clamp(inFlight, 1_000, MOST_CONNECTIONS);
    // When every connection asks at once, the last one waits for all the others' turns in the pool.
    long queueSeconds = delay.multipliedBy(connections / TOMCAT_THREADS).toSeconds();
    long timeoutSeconds = Math.clamp(Math.max(2 * queueSeconds, 2 * p99.toSeconds()), 10, 600);
    String encoded =
        NOT_IN_A_PATH
            .matcher(path)
            .replaceAll(sign -> URLEncoder.encode(sign.group(), UTF_8).replace("+", "%20"));
    return """
        # A path can vary: "/orders/{random(1,1000)}", or "/orders/{id}" with data = "orders.csv".
        [[route]]
        path = %s

        [load]
        connections = %s # the most requests in flight
        arrivals = "poisson"
        timeout = "%ss"

        [quick]
        window = "3s"

        [[variant]]
        name = "capacity"
        situation = "The highest rate within the p99"
        load.search = { p99 = "%s", error_percent = 0.1 }
        load.window = "3s"

        [[variant]]
        name = "your rate"
        situation = "At your own rate"
        measure = "p99_ms"
        load = { rate = %s, window = "10s" }

        # As a gate in CI: a miss exits with 1.
        # [expect]
        # engines = ["today"]
        # checks = ["p99<%4$s", "errors<0.1%%", "capacity>=%5$s"]
        """
        .formatted(quoted(encoded), connections, timeoutSeconds, Durations.format(p99), rate);
  }

  /** TOML's basic strings have every escape that JSON's encoder writes. */
  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
