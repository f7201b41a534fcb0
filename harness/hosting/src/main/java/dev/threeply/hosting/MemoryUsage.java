package dev.threeply.hosting;

import org.jspecify.annotations.Nullable;

/**
 * A server's memory, over all its processes. A figure that can't be had is null.
 *
 * @param rssMib resident memory; for several processes, their PSS added up
 * @param heapLiveMib the Java heap after a full collection
 * @param footprintMib that heap, plus the resident pages outside the heap's address range
 */
public record MemoryUsage(
    double rssMib, @Nullable Double heapLiveMib, @Nullable Double footprintMib, int threads) {}
