package dev.threeply.host.supervisor;

import dev.threeply.host.HostMachine;
import dev.threeply.machine.Limits;
import dev.threeply.machine.Pinning;
import oshi.SystemInfo;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.software.os.OperatingSystem;

/** Describes the machine that this process runs on. */
final class ThisMachine {
  private ThisMachine() {}

  static HostMachine describe() {
    return new HostMachine(
        description(),
        System.getProperty("java.vendor") + " " + Runtime.version(),
        Pinning.allowedCores(),
        Pinning.isAvailable(),
        Limits.descriptors().orElse(Long.MAX_VALUE),
        Limits.threads().orElse(Long.MAX_VALUE),
        Limits.ports().orElse(Long.MAX_VALUE));
  }

  /** Ends in a few digits of the host name's hash: two laptops differ, and neither is named. */
  private static String description() {
    var system = new SystemInfo();
    HardwareAbstractionLayer hardware = system.getHardware();
    OperatingSystem os = system.getOperatingSystem();
    String processor = hardware.getProcessor().getProcessorIdentifier().getName().strip();
    return "%s, %d cores, %d GiB, %s %s, #%04x"
        .formatted(
            (processor + " " + System.getProperty("os.arch")).strip(),
            hardware.getProcessor().getLogicalProcessorCount(),
            Math.round(hardware.getMemory().getTotal() / (double) (1 << 30)),
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            os.getNetworkParams().getHostName().hashCode() & 0xffff);
  }
}
