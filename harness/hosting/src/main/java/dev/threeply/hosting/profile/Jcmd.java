package dev.threeply.hosting.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.Durations;
import dev.threeply.hosting.CappedLog;
import dev.threeply.hosting.Deadlines;
import dev.threeply.hosting.Installation;
import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Sends diagnostic commands to another JVM. */
public record Jcmd(ProcessHandle jvm, TempFolder folder) {
  private static final Duration DEADLINE = Deadlines.DEFAULT.collect();

  /** Returns the file, in JSON. The JVM writes it on its own cores. */
  Path dumpThreads(int number) throws IOException, InterruptedException {
    Path dump = folder.path().resolve("threads-" + number + ".json");
    runToMake(dump, "Thread.dump_to_file -format=json \"" + dump + "\"");
    return dump;
  }

  void runToMake(Path file, String command) throws IOException, InterruptedException {
    String answer = run(command);
    if (!Files.exists(file)) {
      throw new IOException("the JVM wrote no " + file.getFileName() + ": " + answer);
    }
  }

  /** The process that would send these commands. */
  public ProcessBuilder process(String... commands) throws IOException {
    Path script = folder.write("commands.txt", String.join("\n", commands).getBytes(UTF_8));
    return new ProcessBuilder(
        Installation.jdkTool("jcmd"),
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        "-J-XX:-UsePerfData",
        Long.toString(jvm.pid()),
        "-f",
        script.toString());
  }

  /** Returns what they printed, which is the only sign that a command was refused. */
  String run(String... commands) throws IOException, InterruptedException {
    Path output = folder.path().resolve("output.txt");
    Process jcmd =
        process(commands).redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      if (!jcmd.waitFor(DEADLINE)) {
        throw new IOException("the JVM did not answer within " + Durations.format(DEADLINE));
      }
    } finally {
      jcmd.destroyForcibly();
    }
    return CappedLog.lastLines(new String(Files.readAllBytes(output), UTF_8));
  }
}
