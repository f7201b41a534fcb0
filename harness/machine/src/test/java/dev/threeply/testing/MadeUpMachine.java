package dev.threeply.testing;

import dev.threeply.machine.SystemFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the {@code /proc} and {@code /sys} of an imagined machine into a folder. */
public record MadeUpMachine(Path root) {
  public SystemFiles files() {
    return new SystemFiles(root);
  }

  public MadeUpMachine with(String file, Object content) {
    try {
      Files.createDirectories(files().path(file).getParent());
      Files.writeString(files().path(file), content + "\n");
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a core whose hyper-threads have these numbers. */
  public MadeUpMachine withCore(int megahertz, int... cpus) {
    String siblings = IntStream.of(cpus).mapToObj(String::valueOf).collect(Collectors.joining(","));
    for (int cpu : cpus) {
      with("/sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list", siblings);
      with("/sys/devices/system/cpu/cpu" + cpu + "/cpufreq/cpuinfo_max_freq", megahertz * 1000);
    }
    return this;
  }
}
