package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.ServerCosts;
import dev.threeply.machine.CollectionPauses;
import dev.threeply.machine.ProcessTree;
import dev.threeply.machine.SchedulerCounters;
import dev.threeply.machine.SystemFiles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads where one server's time went, from one reading to the next. */
final class CostReader {
  private final ProcessTree tree;
  private final List<ProcessHandle> jvms;
  private @Nullable Reading last;

  private record Reading(
      long nanos, Optional<CollectionPauses> pauses, SchedulerCounters scheduler) {}

  CostReader(ProcessTree tree, List<ProcessHandle> jvms) {
    this.tree = tree;
    this.jvms = jvms;
  }

  /** The first reading has nothing to be compared with, and so is empty. */
  synchronized ServerCosts next() {
    var now =
        new Reading(
            System.nanoTime(), pauses(), SchedulerCounters.read(SystemFiles.LOCAL, tree.members()));
    Reading before = Objects.requireNonNullElse(last, now);
    last = now;
    OptionalDouble kernelShare = now.scheduler.kernelShareSince(before.scheduler);
    OptionalLong switches = now.scheduler.switchesSince(before.scheduler);
    return new ServerCosts(
        (now.nanos - before.nanos) / 1e9,
        kernelShare.isPresent() ? kernelShare.getAsDouble() : null,
        switches.isPresent() ? switches.getAsLong() : null,
        now.pauses.flatMap(later -> before.pauses.map(later::since)).orElse(null));
  }

  /** With several JVMs, a sum would say that the whole server stood still when one of them did. */
  private Optional<CollectionPauses> pauses() {
    return jvms.size() == 1 ? CollectionPauses.of(jvms.getFirst()) : Optional.empty();
  }
}
