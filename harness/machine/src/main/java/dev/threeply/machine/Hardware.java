package dev.threeply.machine;

import java.util.Locale;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;

/** Describes this machine, so that results say where they were measured. */
public final class Hardware {
  private Hardware() {}

  /** One line. It ends in a hash of the host's name, which tells two equal laptops apart. */
  public static String description() {
    SystemInfo system = new SystemInfo();
    CentralProcessor processor = system.getHardware().getProcessor();
    return String.format(
        Locale.ROOT,
        "%s, %d cores, %.0f GiB, %s %s, #%04x",
        (processor.getProcessorIdentifier().getName() + " " + System.getProperty("os.arch"))
            .strip(),
        processor.getLogicalProcessorCount(),
        system.getHardware().getMemory().getTotal() / Math.pow(2, 30),
        System.getProperty("os.name"),
        System.getProperty("os.version"),
        system.getOperatingSystem().getNetworkParams().getHostName().hashCode() & 0xffff);
  }
}
