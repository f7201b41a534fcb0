package dev.threeply.generator.accounting;

import java.time.Duration;

/**
 * What a local server's processes used during a window.
 *
 * @param cpuPercent of one core
 * @param rssMib the most that was seen, as with threads
 */
public record LocalServerUsage(Duration cpu, double cpuPercent, double rssMib, int threads) {}
