package dev.threeply.machine;

import java.time.Duration;

/**
 * What a process and its descendants use.
 *
 * @param cpu user and system time since they started
 * @param rssBytes resident memory, in which a page that several of them share counts for each
 */
public record ProcessUsage(Duration cpu, long rssBytes, int threads, int processes) {
  ProcessUsage plus(ProcessUsage other) {
    return new ProcessUsage(
        cpu.plus(other.cpu),
        rssBytes + other.rssBytes,
        threads + other.threads,
        processes + other.processes);
  }
}
