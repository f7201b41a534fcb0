package dev.threeply.hosting.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.CappedLog;
import dev.threeply.hosting.Deadlines;
import dev.threeply.hosting.HostMachine;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.Peer;
import dev.threeply.hosting.Placement;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.machine.Pinning;
import dev.threeply.serve.Jvm;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Starts a contestant on its cores, and everything that it calls on the others. */
final class ServerLauncher {
  private final HostMachine machine;
  private final Ports ports;
  private final ProcessGroups children;
  private final Deadlines deadlines;
  private @Nullable String cpuSpeed;

  ServerLauncher(HostMachine machine, Ports ports, ProcessGroups children, Deadlines deadlines) {
    this.machine = machine;
    this.ports = ports;
    this.children = children;
    this.deadlines = deadlines;
  }

  /** Moves this process, and so the tools that it runs, off the cores of this launch. */
  void stepAside(LaunchRequest launch) {
    if (machine.canPin()) {
      Pinning.pin(ProcessHandle.current().pid(), machine.placement(launch.serverCores()).others());
    }
  }

  /** Returns once it listens. After a failure, nothing of it is left. */
  SupervisedServer launch(HostRequest.Start start)
      throws ServerFailed, IOException, InterruptedException {
    Placement placement = machine.placement(start.launch().serverCores());
    var surroundings = new ServerDependencies();
    try {
      int port = ports.free();
      StartCommand recipe =
          recipe(
              new StartCommand.Order(
                  start, surroundings, ports, port, start.launch().serverCores()),
              placement);
      recipe.process().command(on(placement.server(), recipe.process().command()));
      ProcessGroup process =
          new ServerStartup(children, ports, deadlines.start()).run(recipe, port);
      var meter = new CounterReader(process, placement);
      var probe = new MemoryProbe(children, surroundings.newFolder(), deadlines.collect());
      return new SupervisedServer(
          started(recipe, port, process), process, surroundings, meter, probe, deadlines.stop());
    } catch (Throwable e) {
      surroundings.close();
      throw e;
    }
  }

  private StartCommand recipe(StartCommand.Order order, Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    Peer peer = order.launch().contestant().peer();
    String speed = peer == null ? cpuSpeed(placement) : "";
    Jvm beside =
        Jvm.plain()
            .behind(on(placement.others(), List.of()))
            .withOptions(JvmOptions.of(List.of(), placement.others().size()))
            .withOptions(List.of("-XX:-UsePerfData"));
    order.surroundings().setUp(order.launch(), beside, placement.backendLoops());
    return peer == null ? EngineCommand.of(order, speed) : PeerCommand.of(peer, order);
  }

  /** Measured once, so that every engine of a run does the same work for {@code /cpu}. */
  private synchronized String cpuSpeed(Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    if (cpuSpeed == null) {
      Jvm jvm = Jvm.plain().withOptions(JvmOptions.of(List.of(), 1));
      var command = new ProcessBuilder(on(placement.server(), jvm.command(CalibrationMain.class)));
      String output = CommandResult.run(children, command, Deadlines.DEFAULT.start()).output();
      Matcher result = CalibrationMain.RESULT.matcher(output);
      if (!result.find()) {
        throw FailureMessages.of("no JVM starts: " + CappedLog.lastLines(output), output);
      }
      cpuSpeed = result.group(1);
    }
    return requireNonNull(cpuSpeed);
  }

  private HostRequest.Started started(StartCommand recipe, int port, ProcessGroup process) {
    var settings = new TreeMap<>(recipe.settings());
    settings.replaceAll(Secrets::value);
    String backlog = settings.getOrDefault("backlog", "");
    if (backlog.matches("\\d{1,9}") && Long.parseLong(backlog) > machine.backlogLimit()) {
      settings.put("backlog", Long.toString(machine.backlogLimit()));
      settings.put("somaxconn", Long.toString(machine.backlogLimit()));
    }
    List<String> options = recipe.jvmOptions().stream().map(Secrets::setting).toList();
    return new HostRequest.Started(port, process.pid(), settings, options);
  }

  private List<String> on(List<Integer> cores, List<String> command) {
    return machine.canPin() ? Pinning.command(cores, command) : command;
  }
}
