package dev.threeply.hosting;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What happened between two {@link ServerSample}s.
 *
 * @param cpu the server's CPU time, user and system
 * @param cpuPercent of the server's cores
 * @param compilerPercent of one core, used by JIT compilers; null without a JVM
 * @param stealPercent of the server's cores, taken by the hypervisor
 * @param othersPercent of the server's cores, used by other processes; telling only when pinned
 * @param throttledPercent of the server's cores, withheld by a cgroup's CPU quota
 * @param interruptPercent of the server's cores, used by interrupts that are in no process's time
 * @param backendCpuPercent of one core, used by the backend and the database
 */
public record ServerUsage(
    Duration cpu,
    double cpuPercent,
    @Nullable Double compilerPercent,
    int threads,
    double stealPercent,
    double othersPercent,
    double throttledPercent,
    double interruptPercent,
    double backendCpuPercent,
    long overflows) {}
