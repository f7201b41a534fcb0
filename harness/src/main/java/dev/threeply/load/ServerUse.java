package dev.threeply.load;

import java.time.Duration;

/**
 * What a local server's processes used during a window.
 *
 * @param cpuPercent of one core
 * @param rssMib the most that was seen, as with threads
 */
public record ServerUse(Duration cpu, double cpuPercent, double rssMib, int threads) {}
