package dev.threeply.cli;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code load} that say how much to send, and how. */
final class LoadShape {
  private static final Duration USUAL_LENGTH = Duration.ofSeconds(10);

  @Option(
      names = {"-c", "--connections"},
      paramLabel = "N",
      description = "Connections that send requests. Default: 10, or 100 with --rate.")
  private @Nullable Integer connections;

  @Option(
      names = {"-n", "--requests"},
      paramLabel = "N",
      description = "Stop after so many requests.")
  private @Nullable Long requests;

  @Option(
      names = {"-d", "--duration"},
      paramLabel = "TIME",
      description = "Stop after so long. Default: 10s.")
  private @Nullable Duration duration;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Start so many requests a second, whatever the server does.")
  private @Nullable Double rate;

  @Option(names = "--poisson", description = "With --rate: arrive at random, not evenly.")
  private boolean poisson;

  @Option(
      names = "--think",
      paramLabel = "TIME",
      description = "Without --rate: pause after each response.")
  private Duration think = Duration.ZERO;

  @Option(names = "--timeout", paramLabel = "TIME", description = "For each request. Default: 30s.")
  private Duration timeout = Duration.ofSeconds(30);

  @Option(
      names = {"--no-keep-alive", "--no-keepalive"},
      description = "Open a new connection for each request.")
  private boolean newConnections;

  @Option(
      names = "--idle",
      paramLabel = "N",
      description = "Also hold so many connections that ask once and fall silent.")
  private int idle;

  @Option(
      names = "--read-rate",
      paramLabel = "BYTES",
      description = "Read at most so many bytes a second on each connection.")
  private @Nullable Long readRate;

  @Option(names = "--threads", paramLabel = "N", description = "Generator threads. Default: 1.")
  private int threads = 1;

  @Option(names = "--insecure", description = "Accept any https certificate.")
  private boolean insecure;

  Plan plan(List<Target> targets) {
    int count = Objects.requireNonNullElse(connections, rate == null ? 10 : 100);
    if (count < 1) {
      throw new BadInput("-c must be at least 1");
    }
    Plan plan =
        Plan.of(targets)
            .withConnections(requests == null ? count : Math.clamp(requests, 1, count))
            .withIdle(idle)
            .withThreads(threads)
            .withPace(pace())
            .withTimeout(timeout);
    plan = readRate == null ? plan : plan.withReadRate(readRate);
    plan = newConnections ? plan.with(Plan.Option.NEW_CONNECTIONS) : plan;
    return insecure ? plan.with(Plan.Option.INSECURE) : plan;
  }

  WindowLimit limit() {
    if (requests != null && duration != null) {
      throw new BadInput("-n and -d both say when to stop: use one");
    }
    return requests != null
        ? WindowLimit.of(requests)
        : WindowLimit.of(Objects.requireNonNullElse(duration, USUAL_LENGTH));
  }

  private Pace pace() {
    if (rate == null) {
      if (poisson) {
        throw new BadInput("--poisson needs a rate: add one, such as --rate 1000");
      }
      return new Pace.Closed(think);
    }
    if (think.isPositive()) {
      throw new BadInput("--rate and --think both say when requests start: use one");
    }
    return poisson ? new Pace.Poisson(rate) : new Pace.Even(rate);
  }
}
