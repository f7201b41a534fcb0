package dev.threeply.machine;

/**
 * Where some cores' time went between two {@link CoreSample}s, in percent. Linux counts most of
 * these in steps of 10 ms, so a quarter of a second on one core is exact to about 4%.
 *
 * @param cpuPercent used by the process that is meant to run there
 * @param interruptPercent used by interrupts, where the kernel charges those to no process. They
 *     are mostly the load's own network work, and so no disturbance.
 * @param othersPercent used by other processes
 * @param stealPercent taken by the hypervisor
 * @param throttledPercent withheld by a cgroup's CPU quota
 */
public record CoreShares(
    double cpuPercent,
    double interruptPercent,
    double othersPercent,
    double stealPercent,
    double throttledPercent) {}
