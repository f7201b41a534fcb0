package dev.threeply.generator.accounting;

/**
 * The generator's own state in a window.
 *
 * @param cpuPercent of one core, for its busiest thread
 * @param unusedPercent of the connections' time, in a closed loop, spent waiting for the generator
 * @param failures requests that failed because this machine was out of ports or descriptors
 * @param stalled requests from before the window that waited all through it
 * @param idle idle connections that were still open at its end
 */
public record GeneratorHealth(
    double cpuPercent,
    double unusedPercent,
    long failures,
    int stalled,
    int idle,
    boolean interrupted) {}
