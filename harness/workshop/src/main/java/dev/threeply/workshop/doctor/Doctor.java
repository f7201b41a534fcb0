package dev.threeply.workshop.doctor;

import dev.threeply.hosting.Host;
import dev.threeply.hosting.InstalledServer;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.CoreUse;
import dev.threeply.machine.Limits;
import dev.threeply.machine.Pinning;
import dev.threeply.report.charts.drawing.Picture;
import dev.threeply.workshop.Wording;
import dev.threeply.workshop.doctor.Diagnosis.State;
import java.lang.module.ModuleFinder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The checks. Each judges a reading, so that it can be tried on readings of other machines. */
public final class Doctor {
  /** The largest built-in scenario holds 15,000 connections. */
  private static final int FOR_ALL_LEVELS = 16_000;

  private static final int FOR_LESSONS = 1_000;
  private static final String NEEDS_LINUX =
      "Only Linux tells this. Everything else runs without it.";

  private Doctor() {}

  public static void examine(Consumer<Diagnosis> report) throws InterruptedException {
    List<Integer> cores = Pinning.allowedCores();
    Optional<CoreUse> idleSecond = watch(cores);
    report.accept(jdk());
    report.accept(cores(cores.size()));
    report.accept(
        limit(
            "descriptors",
            Limits.descriptors(),
            "Raise it with 'ulimit -n 20000' in this shell. On macOS, also set JAVA_TOOL_OPTIONS=-XX:-MaxFDLimit."));
    report.accept(
        limit(
            "ports",
            Limits.ports(),
            "Widen it with 'sudo sysctl net.ipv4.ip_local_port_range=\"10000 65535\"'."));
    report.accept(
        limit(
            "threads",
            Limits.threads(),
            "Raise 'ulimit -u', vm.max_map_count, or the container's limit on processes."));
    report.accept(pinning(Pinning.isAvailable()));
    report.accept(fonts(Picture.canMakePng()));
    report.accept(noise(idleSecond));
    try (Host host = Host.local()) {
      host.contestants().stream().filter(one -> !one.isEngine()).map(Doctor::peer).forEach(report);
    }
  }

  private static Optional<CoreUse> watch(List<Integer> cores) throws InterruptedException {
    Thread.sleep(500); // our own start-up is no noise
    CoreTimes before = CoreTimes.now();
    Thread.sleep(1500);
    return CoreTimes.now().since(before, cores);
  }

  private static Diagnosis jdk() {
    List<String> missing =
        Stream.of("jdk.compiler", "jdk.jfr", "jdk.jcmd", "java.desktop")
            .filter(module -> ModuleFinder.ofSystem().find(module).isEmpty())
            .toList();
    return Diagnosis.of(
        "JDK",
        missing.isEmpty() ? State.OK : State.FIX,
        Runtime.version() + (missing.isEmpty() ? "" : " lacks " + String.join(", ", missing)),
        "Install a full JDK 25, such as Temurin from adoptium.net, and point JAVA_HOME at it.");
  }

  static Diagnosis cores(int count) {
    return Diagnosis.of(
        "cores",
        count < 2 ? State.FIX : State.OK,
        count + (count < 4 ? "; the scenario 'cores' needs 4" : ""),
        "Server and generator need one each: give the machine a second core.");
  }

  static Diagnosis limit(String subject, OptionalLong limit, String remedy) {
    if (limit.isEmpty()) {
      return new Diagnosis(
          subject,
          State.NOTE,
          "limit unknown",
          "This system doesn't tell it, so a level that is too high shows as errors in place of being skipped.");
    }
    long most = limit.getAsLong();
    State state = most >= FOR_ALL_LEVELS ? State.OK : most >= FOR_LESSONS ? State.NOTE : State.FIX;
    return Diagnosis.of(
        subject,
        state,
        Wording.say("%s", most),
        "Lessons scale down, and compare skips its higher levels. " + remedy);
  }

  static Diagnosis pinning(boolean available) {
    return Diagnosis.of(
        "pinning",
        available ? State.OK : State.NOTE,
        available
            ? "servers get cores of their own"
            : "not available, so rows are flagged 'unpinned'",
        "It needs Linux and taskset ('apt install util-linux'). Everything else runs without it.");
  }

  static Diagnosis fonts(boolean found) {
    return Diagnosis.of(
        "fonts",
        found ? State.OK : State.NOTE,
        found ? "charts come as PNG and SVG" : "none, so charts come as SVG only",
        "Install some: 'apt install fontconfig fonts-liberation'.");
  }

  static Diagnosis noise(Optional<CoreUse> idle) {
    if (idle.isEmpty()) {
      return new Diagnosis("noise", State.NOTE, "not measured", NEEDS_LINUX);
    }
    double busy = idle.get().busyPercent();
    double steal = idle.get().stealPercent();
    State state =
        busy >= 50 || steal >= 20 ? State.FIX : busy >= 15 || steal >= 5 ? State.NOTE : State.OK;
    return Diagnosis.of(
        "noise",
        state,
        "%s%% busy and %s%% stolen while idle".formatted(Math.round(busy), Math.round(steal)),
        "Close other programs, and plug the laptop in. Steal means that a virtual machine's neighbours are busy: try later.");
  }

  private static Diagnosis peer(InstalledServer peer) {
    String missing = peer.missing();
    return missing == null
        ? new Diagnosis(peer.name(), State.OK, peer.version(), "")
        : new Diagnosis(peer.name(), State.NOTE, "an optional peer", missing);
  }
}
