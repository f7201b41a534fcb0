package dev.threeply.workshop.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.ServeOptions;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** One engine in a JVM of its own, so that its memory and threads are its own too. */
final class EngineProcess implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One carrier, as there is one loop. Garbage dies in a small young generation of constant size,
   * so RSS follows what is kept.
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

  private final Process process;

  EngineProcess(String engine) throws IOException {
    List<String> command = Jvm.plain().withOptions(JVM_OPTIONS).command(EngineProcessMain.class);
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** Replaces the server, which drops whatever the last load left in its queues. */
  URI serve(ServeOptions options) throws IOException {
    return ask(new EngineProcessMain.Order(options.given(), ""), URI.class);
  }

  Timeline capture(String path) throws IOException {
    return ask(new EngineProcessMain.Order(Map.of(), path), Timeline.class);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  long pid() {
    return process.pid();
  }

  private synchronized <T> T ask(EngineProcessMain.Order order, Class<T> answer)
      throws IOException {
    process.outputWriter(UTF_8).append(JSON.writeValueAsString(order)).append('\n').flush();
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException("an engine's process has ended: start the lab again");
    }
    return JSON.readValue(line, answer);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
