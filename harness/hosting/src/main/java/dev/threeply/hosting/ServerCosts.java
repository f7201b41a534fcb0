package dev.threeply.hosting;

import dev.threeply.machine.CollectionPauses;
import org.jspecify.annotations.Nullable;

/**
 * Where a server's time went over some seconds. What could not be read is null.
 *
 * @param kernelShare the kernel's part of its CPU time, from 0 to 1
 * @param pauses those of its JVM, if it has exactly one
 */
public record ServerCosts(
    double seconds,
    @Nullable Double kernelShare,
    @Nullable Long contextSwitches,
    @Nullable CollectionPauses pauses) {}
