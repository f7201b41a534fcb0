package dev.threeply.load;

/**
 * The generator's own state in a window.
 *
 * @param cpuPercent of one core, for its busiest thread
 * @param failures requests that failed because this machine was out of ports or descriptors
 * @param stalled requests from before the window that waited all through it
 * @param idle idle connections that were still open at its end
 */
public record Generator(
    double cpuPercent, long failures, int stalled, int idle, boolean interrupted) {}
