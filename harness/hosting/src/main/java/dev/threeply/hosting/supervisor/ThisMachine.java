package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.HostMachine;
import dev.threeply.machine.Hardware;
import dev.threeply.machine.Limits;
import dev.threeply.machine.Pinning;

/** Describes the machine that this process runs on. */
final class ThisMachine {
  private ThisMachine() {}

  static HostMachine describe() {
    return new HostMachine(
        Hardware.description(),
        System.getProperty("java.vendor") + " " + Runtime.version(),
        Pinning.allowedCores(),
        Pinning.isAvailable(),
        Limits.descriptors().orElse(Long.MAX_VALUE),
        Limits.threads().orElse(Long.MAX_VALUE),
        Limits.ports().orElse(Long.MAX_VALUE));
  }
}
