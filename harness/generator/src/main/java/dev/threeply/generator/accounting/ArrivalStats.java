package dev.threeply.generator.accounting;

/**
 * How a fixed rate was kept.
 *
 * @param scheduled requests a second that the schedule held: the target, give or take chance
 * @param achieved requests a second that were sent during the window
 * @param queued requests that found every connection busy
 * @param service latency from the real start, as a closed-loop tool would report it
 * @param lag how late the generator itself was, when a request was due and a connection free
 */
public record ArrivalStats(
    double target,
    double scheduled,
    double achieved,
    long queued,
    Latencies service,
    Latencies lag) {}
