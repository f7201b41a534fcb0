package dev.threeply.generator.accounting;

import dev.threeply.generator.transport.Clock;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.CoreUse;
import dev.threeply.machine.Pinning;
import dev.threeply.machine.ProcessTree;
import dev.threeply.machine.ProcessUsage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Samples the machine, and a local server if there is one, while a window is open. */
public final class WindowSampler {
  private static final double MIB = 1024 * 1024;

  private final OptionalLong pid;
  private final List<Integer> cores = Pinning.allowedCores();
  private final CoreTimes coresAtStart = CoreTimes.now();
  private final Optional<ProcessUsage> atStart;
  private final long startedAt = Clock.now();
  private Optional<CoreUse> coreUse = Optional.empty();
  private Optional<LocalServerUsage> server = Optional.empty();

  public WindowSampler(OptionalLong pid) {
    this.pid = pid;
    this.atStart = usage();
  }

  /** A server that has died keeps the figures of its last sample. */
  public void sample() {
    coreUse = CoreTimes.now().since(coresAtStart, cores);
    usage().ifPresent(now -> server = atStart.map(first -> between(first, now)));
  }

  public Optional<Double> stealPercent() {
    return coreUse.map(CoreUse::stealPercent);
  }

  public Optional<LocalServerUsage> server() {
    return server;
  }

  private Optional<ProcessUsage> usage() {
    return pid.isPresent() ? ProcessTree.sample(pid.getAsLong()) : Optional.empty();
  }

  private LocalServerUsage between(ProcessUsage first, ProcessUsage now) {
    Duration cpu = now.cpu().minus(first.cpu());
    return new LocalServerUsage(
        cpu,
        100.0 * cpu.toNanos() / (Clock.now() - startedAt),
        Math.max(now.rssBytes() / MIB, server.map(LocalServerUsage::rssMib).orElse(0.0)),
        Math.max(now.threads(), server.map(LocalServerUsage::threads).orElse(0)));
  }
}
