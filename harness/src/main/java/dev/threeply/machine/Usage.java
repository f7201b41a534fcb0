package dev.threeply.machine;

import java.time.Duration;

/**
 * What a process and its descendants use.
 *
 * @param cpu user and system time since they started
 * @param rssBytes resident memory, in which a page that several of them share counts for each
 */
public record Usage(Duration cpu, long rssBytes, int threads, int processes) {
  Usage plus(Usage other) {
    return new Usage(
        cpu.plus(other.cpu),
        rssBytes + other.rssBytes,
        threads + other.threads,
        processes + other.processes);
  }
}
