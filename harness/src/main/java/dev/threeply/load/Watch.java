package dev.threeply.load;

import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.CoreUse;
import dev.threeply.machine.Pinning;
import dev.threeply.machine.ProcessTree;
import dev.threeply.machine.Usage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Samples the machine, and a local server if there is one, while a window is open. */
final class Watch {
  private final OptionalLong pid;
  private final List<Integer> cores = Pinning.allowedCores();
  private final CoreTimes coresAtStart = CoreTimes.now();
  private final Optional<Usage> atStart;
  private final long startedAt = Clock.now();
  private Optional<CoreUse> coreUse = Optional.empty();
  private Optional<ServerUse> server = Optional.empty();

  Watch(OptionalLong pid) {
    this.pid = pid;
    this.atStart = usage();
  }

  /** A server that has died keeps the figures of its last sample. */
  void sample() {
    coreUse = CoreTimes.now().since(coresAtStart, cores);
    usage().ifPresent(now -> server = atStart.map(first -> between(first, now)));
  }

  Optional<Double> stealPercent() {
    return coreUse.map(CoreUse::stealPercent);
  }

  Optional<ServerUse> server() {
    return server;
  }

  private Optional<Usage> usage() {
    return pid.isPresent() ? ProcessTree.sample(pid.getAsLong()) : Optional.empty();
  }

  private ServerUse between(Usage first, Usage now) {
    Duration cpu = now.cpu().minus(first.cpu());
    return new ServerUse(
        cpu,
        100.0 * cpu.toNanos() / (Clock.now() - startedAt),
        Math.max(now.rssBytes() / Rows.MIB, server.map(ServerUse::rssMib).orElse(0.0)),
        Math.max(now.threads(), server.map(ServerUse::threads).orElse(0)));
  }
}
