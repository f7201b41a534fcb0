package dev.threeply.hosting.profile;

import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;

/**
 * A finished profile, as it travels from the server's machine.
 *
 * @param recording the Flight Recorder file, in base64
 */
public record Profile(ProfileSummary summary, String recording) {
  private static final int DUMPS = 4;

  /** Records for at least so long, with thread dumps spread over that time. */
  public static Profile of(ProcessHandle jvm, OwnCode ownCode, Duration length)
      throws IOException, InterruptedException {
    try (TempFolder folder = TempFolder.create("recording");
        Profiler profiler = Profiler.start(jvm)) {
      long start = System.nanoTime();
      for (int dump = 1; dump <= DUMPS; dump++) {
        Thread.sleep(
            length.multipliedBy(dump).dividedBy(DUMPS).minusNanos(System.nanoTime() - start));
        profiler.dumpThreads();
      }
      Path file = folder.path().resolve("recording.jfr");
      ProfileSummary summary = profiler.stop(file, ownCode);
      return new Profile(summary, Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
    }
  }

  public void saveRecording(Path file) throws IOException {
    Files.write(file, Base64.getDecoder().decode(recording));
  }
}
