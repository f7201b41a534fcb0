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

/** Starts a server on its own cores, and its backend and database on the other cores. */
final class ServerLauncher {
  private final HostMachine machine;
  private final Ports ports;
  private final ProcessGroups processGroups;
  private final Deadlines deadlines;
  private @Nullable String cpuSpeed;

  ServerLauncher(
      HostMachine machine, Ports ports, ProcessGroups processGroups, Deadlines deadlines) {
    this.machine = machine;
    this.ports = ports;
    this.processGroups = processGroups;
    this.deadlines = deadlines;
  }

  /** Moves this process, and so the tools that it runs, off the cores of this launch. */
  void leaveServerCores(LaunchRequest launch) {
    if (machine.canPin()) {
      Pinning.pin(ProcessHandle.current().pid(), machine.placement(launch.serverCores()).others());
    }
  }

  /** Returns once it listens. After a failure, nothing of it is left. */
  SupervisedServer launch(HostRequest.Start start)
      throws ServerFailed, IOException, InterruptedException {
    Placement placement = machine.placement(start.launch().serverCores());
    var dependencies = new ServerDependencies();
    try {
      Peer.Readiness readiness = start.launch().readiness();
      int port = ports.free();
      StartCommand command =
          startCommand(
              new StartCommand.Inputs(
                  start, dependencies, ports, port, start.launch().serverCores()),
              placement);
      command.process().command(pinnedTo(placement.server(), command.process().command()));
      ProcessGroup process =
          new ServerStartup(processGroups, ports, readiness.timeoutOr(deadlines.start()))
              .run(command, port, readiness.path());
      var counters = new CounterReader(process, placement);
      var probe = new MemoryProbe(processGroups, dependencies.newFolder(), deadlines.collect());
      return new SupervisedServer(
          started(command, port, process),
          process,
          dependencies,
          counters,
          probe,
          deadlines.stop());
    } catch (Throwable e) {
      dependencies.close();
      throw e;
    }
  }

  private StartCommand startCommand(StartCommand.Inputs inputs, Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    Peer peer = inputs.launch().server().peer();
    String speed = peer == null ? cpuSpeed(placement) : "";
    Jvm forDependencies =
        Jvm.plain()
            .behind(pinnedTo(placement.others(), List.of()))
            .withOptions(JvmOptions.of(List.of(), placement.others().size()))
            .withOptions(List.of("-XX:-UsePerfData"));
    inputs.dependencies().setUp(inputs.launch(), forDependencies, placement.backendLoops());
    return peer == null ? EngineCommand.of(inputs, speed) : PeerCommand.of(peer, inputs);
  }

  /** Measured once, so that every engine of a run does the same work for {@code /cpu}. */
  private synchronized String cpuSpeed(Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    if (cpuSpeed == null) {
      Jvm jvm = Jvm.plain().withOptions(JvmOptions.of(List.of(), 1));
      var command =
          new ProcessBuilder(pinnedTo(placement.server(), jvm.command(CalibrationMain.class)));
      String output = CommandResult.run(processGroups, command, Deadlines.DEFAULT.start()).output();
      Matcher result = CalibrationMain.RESULT.matcher(output);
      if (!result.find()) {
        throw new ServerFailed("no JVM starts: " + CappedLog.lastLines(output), output);
      }
      cpuSpeed = result.group(1);
    }
    return requireNonNull(cpuSpeed);
  }

  private HostRequest.Started started(StartCommand command, int port, ProcessGroup process) {
    var settings = new TreeMap<>(command.settings());
    settings.replaceAll(Secrets::value);
    String backlog = settings.getOrDefault("backlog", "");
    if (backlog.matches("\\d{1,9}") && Long.parseLong(backlog) > machine.backlogLimit()) {
      settings.put("backlog", Long.toString(machine.backlogLimit()));
      settings.put("somaxconn", Long.toString(machine.backlogLimit()));
    }
    List<String> options = command.jvmOptions().stream().map(Secrets::setting).toList();
    return new HostRequest.Started(port, process.pid(), settings, options);
  }

  private List<String> pinnedTo(List<Integer> cores, List<String> command) {
    return machine.canPin() ? Pinning.command(cores, command) : command;
  }
}
