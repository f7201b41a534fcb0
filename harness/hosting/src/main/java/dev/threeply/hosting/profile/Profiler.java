package dev.threeply.hosting.profile;

import dev.threeply.hosting.Executables;
import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/**
 * One profile of a JVM on this machine. Start it when the window opens, dump the threads a few
 * times while the load runs, and stop it when the window closes. One thread at a time may use it.
 */
public final class Profiler implements AutoCloseable {
  private static final String COLLECTION = "jdk.GarbageCollection";
  private static final Set<String> KEPT_EVENTS =
      Set.of(RecordedEvents.CPU_SAMPLE, RecordedEvents.PINNED, COLLECTION);

  /** The default of 64 frames would cut the user's own off the bottom of a framework's stack. */
  private static final String CONFIGURE = "JFR.configure stackdepth=512";

  private static final String START =
      String.join(
          " ",
          "JFR.start name=threeply settings=none",
          "+jdk.ExecutionSample#enabled=true +jdk.ExecutionSample#period=10ms",
          "+jdk.VirtualThreadPinned#enabled=true +jdk.VirtualThreadPinned#stackTrace=true",
          "+jdk.VirtualThreadPinned#threshold=1ms +jdk.GarbageCollection#enabled=true");

  private final TempFolder folder;
  private final Jcmd jcmd;
  private final List<Path> dumps = new ArrayList<>();

  private Profiler(ProcessHandle jvm) throws IOException {
    folder = TempFolder.create("profile");
    jcmd = new Jcmd(jvm, folder);
  }

  /** Returns once the JVM records. It needs no option for this. */
  public static Profiler start(ProcessHandle jvm) throws IOException, InterruptedException {
    // To attach, jcmd sends SIGQUIT, which would end a server that is no JVM.
    if (!Executables.isJvm(jvm)) {
      throw new IOException("only a running JVM can be profiled");
    }
    var profiler = new Profiler(jvm);
    try {
      String answer = profiler.jcmd.run(CONFIGURE, START);
      if (!answer.contains("name=threeply")) {
        throw new IOException("Flight Recorder did not start: " + answer);
      }
      return profiler;
    } catch (IOException | InterruptedException e) {
      profiler.close();
      throw e;
    }
  }

  /** Notes where every thread is now. The JVM does this work on its own cores. */
  public void dumpThreads() throws IOException, InterruptedException {
    dumps.add(jcmd.dumpThreads(dumps.size()));
  }

  /** Ends the recording, saves it under the given name, and sums it up with the thread dumps. */
  public ProfileSummary stop(Path recording, OwnCode ownCode)
      throws IOException, InterruptedException {
    Path unfiltered = folder.path().resolve("unfiltered.jfr");
    jcmd.runToMake(unfiltered, "JFR.stop name=threeply filename=\"" + unfiltered + "\"");
    try (var file = new RecordingFile(unfiltered)) {
      file.write(recording, Profiler::isKept);
    }
    var events = new RecordedEvents(recording, ownCode);
    var threads = new ThreadDumps(ownCode);
    for (Path dump : dumps) {
      threads.add(dump);
    }
    return new ProfileSummary(
        threads.count(),
        threads.waits(),
        threads.awaitingCarrier(),
        threads.pools(),
        events.samples(),
        events.methods(),
        events.pinned());
  }

  /** Deletes the thread dumps. A recording that was not stopped ends with its JVM. */
  @Override
  public void close() {
    folder.close();
  }

  /**
   * A JVM's recordings share their events. If the server makes one of its own, ours would hold its
   * environment, properties and arguments too. Samples of the thread that writes our dumps go as
   * well.
   */
  private static boolean isKept(RecordedEvent event) {
    RecordedThread sampled =
        event.hasField("sampledThread") ? event.getThread("sampledThread") : null;
    return KEPT_EVENTS.contains(event.getEventType().getName())
        && (sampled == null || !"Attach Listener".equals(sampled.getJavaName()));
  }
}
