package dev.threeply.host.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.host.CappedLog;
import dev.threeply.host.Deadlines;
import dev.threeply.host.HostMachine;
import dev.threeply.host.Launch;
import dev.threeply.host.Peer;
import dev.threeply.host.Placement;
import dev.threeply.host.Question;
import dev.threeply.host.ServerFailed;
import dev.threeply.machine.Pinning;
import dev.threeply.results.Secrets;
import dev.threeply.serve.Jvm;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Starts a contestant on its cores, and everything that it calls on the others. */
final class Launcher {
  private final HostMachine machine;
  private final Ports ports;
  private final Children children;
  private final Deadlines deadlines;
  private @Nullable String cpuSpeed;

  Launcher(HostMachine machine, Ports ports, Children children, Deadlines deadlines) {
    this.machine = machine;
    this.ports = ports;
    this.children = children;
    this.deadlines = deadlines;
  }

  /** Moves this process, and so the tools that it runs, off the cores of this launch. */
  void stepAside(Launch launch) {
    if (machine.canPin()) {
      Pinning.pin(ProcessHandle.current().pid(), machine.placement(launch.serverCores()).others());
    }
  }

  /** Returns once it listens. After a failure, nothing of it is left. */
  Contender launch(Question.Start start) throws ServerFailed, IOException, InterruptedException {
    Placement placement = machine.placement(start.launch().serverCores());
    var surroundings = new Surroundings();
    try {
      int port = ports.free();
      Recipe recipe =
          recipe(
              new Recipe.Order(start, surroundings, ports, port, start.launch().serverCores()),
              placement);
      recipe.process().command(on(placement.server(), recipe.process().command()));
      Leashed process = new Startup(children, ports, deadlines.start()).run(recipe, port);
      var meter = new Meter(process, surroundings, placement.server());
      var probe = new MemoryProbe(children, surroundings.newFolder(), deadlines.collect());
      return new Contender(started(recipe, port, process), meter, probe, deadlines.stop());
    } catch (Throwable e) {
      surroundings.close();
      throw e;
    }
  }

  private Recipe recipe(Recipe.Order order, Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    Peer peer = order.launch().contestant().peer();
    String speed = peer == null ? cpuSpeed(placement) : "";
    Jvm beside =
        Jvm.plain()
            .behind(on(placement.others(), List.of()))
            .withOptions(JvmOptions.of(List.of(), placement.others().size()))
            .withOptions(List.of("-XX:-UsePerfData"));
    order.surroundings().setUp(order.launch(), beside);
    return peer == null ? EngineRecipe.of(order, speed) : PeerRecipe.of(peer, order);
  }

  /** Measured once, so that every engine of a run does the same work for {@code /cpu}. */
  private synchronized String cpuSpeed(Placement placement)
      throws ServerFailed, IOException, InterruptedException {
    if (cpuSpeed == null) {
      Jvm jvm = Jvm.plain().withOptions(JvmOptions.of(List.of(), 1));
      var command = new ProcessBuilder(on(placement.server(), jvm.command(CalibrationMain.class)));
      String output = Tool.run(children, command, Deadlines.DEFAULT.start()).output();
      Matcher result = CalibrationMain.RESULT.matcher(output);
      if (!result.find()) {
        throw Failures.of("no JVM starts: " + CappedLog.lastWords(output), output);
      }
      cpuSpeed = result.group(1);
    }
    return requireNonNull(cpuSpeed);
  }

  private static Question.Started started(Recipe recipe, int port, Leashed process) {
    var settings = new TreeMap<>(recipe.settings());
    settings.replaceAll(
        (key, value) -> Secrets.setting(key + "=" + value).substring(key.length() + 1));
    List<String> options = recipe.jvmOptions().stream().map(Secrets::setting).toList();
    return new Question.Started(port, process.pid(), settings, options);
  }

  private List<String> on(List<Integer> cores, List<String> command) {
    return machine.canPin() ? Pinning.command(cores, command) : command;
  }
}
