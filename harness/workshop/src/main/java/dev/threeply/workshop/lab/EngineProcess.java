package dev.threeply.workshop.lab;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.threeply.machine.ChildProcess;
import dev.threeply.machine.MessageChannel.Responder;
import dev.threeply.machine.ProcessTree;
import dev.threeply.machine.ProcessUsage;
import dev.threeply.machine.SystemFiles;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.ServeOptions;
import dev.threeply.workshop.lab.EngineProcessMain.Command;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One engine in a JVM of its own, so that its memory and threads are its own too. */
final class EngineProcess implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Virtual threads get one carrier, as the loop has one thread. The young generation is small and
   * of constant size, so that RSS follows what an engine keeps and not its garbage.
   */
  static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms32m",
          "-Xmn24m",
          "-XX:SurvivorRatio=2",
          "-XX:+AlwaysPreTouch",
          "-Xmx256m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Djdk.virtualThreadScheduler.parallelism=1");

  private static final Duration TO_SERVE = Duration.ofSeconds(30);

  /** Longer than the three captured requests can take to time out. */
  private static final Duration TO_CAPTURE = Duration.ofSeconds(50);

  private final ChildProcess child;
  private final ProcessTree tree;

  EngineProcess(String engine) throws IOException {
    List<String> command = Jvm.plain().withOptions(JVM_OPTIONS).command(EngineProcessMain.class);
    child = ChildProcess.start(engine, command, Duration.ZERO, Responder.NONE);
    tree = new ProcessTree(SystemFiles.LOCAL, child.process().pid());
  }

  /** Returns the address of a server with these options, and with nothing left in its queues. */
  URI serve(ServeOptions options) throws IOException {
    return ask(new Command(options.given(), ""), URI.class, TO_SERVE);
  }

  Timeline capture(String path) throws IOException {
    return ask(new Command(Map.of(), path), Timeline.class, TO_CAPTURE);
  }

  boolean isAlive() {
    return child.isOpen();
  }

  /** Empty once the process has ended, or is ending and has given up its memory. */
  Optional<ProcessUsage> usage() {
    return tree.sample().filter(usage -> usage.rssBytes() > 0 && isAlive());
  }

  private <T> T ask(Command command, Class<T> reply, Duration deadline) throws IOException {
    return JSON.readValue(child.ask(JSON.writeValueAsString(command), deadline), reply);
  }

  @Override
  public void close() {
    child.close();
  }
}
