package dev.threeply.compare;

import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import dev.threeply.hosting.ServerUsage;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.CoreUse;
import java.time.Duration;
import java.util.Optional;

/** Looks at the server and the machine at both ends of a window. */
final class Watch {
  private final RunningServer server;
  private final GeneratorPlacement generator;
  private final ServerSample before;
  private final CoreTimes coresBefore = CoreTimes.now();
  private final Duration ownBefore = ownCpu();
  private final long began = System.nanoTime();

  Watch(RunningServer server, GeneratorPlacement generator) throws ServerFailed {
    this.server = server;
    this.generator = generator;
    this.before = server.sample();
  }

  WindowConditions end() throws ServerFailed {
    return end(Duration.ZERO);
  }

  /** For a window in which the generator spent this long polling, which is no work. */
  WindowConditions end(Duration polled) throws ServerFailed {
    ServerUsage usage = server.sample().since(before);
    double capacity = (double) (System.nanoTime() - began) * generator.cores().size();
    double own = 100 * ownCpu().minus(ownBefore).toNanos() / capacity;
    double backend =
        generator.isBesideServer() ? usage.backendCpuPercent() / generator.cores().size() : 0;
    Optional<CoreUse> use = CoreTimes.now().since(coresBefore, generator.cores());
    double others = use.map(CoreUse::busyPercent).orElse(0.0) - own - backend;
    double steal = use.map(CoreUse::stealPercent).orElse(0.0);
    double working = own - 100 * polled.toNanos() / capacity;
    return new WindowConditions(
        usage,
        new WindowConditions.GeneratorCores(working, backend, others, steal),
        generator.isOnOtherCores());
  }

  private static Duration ownCpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
