package dev.threeply.serve;

import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Sets up each dependency once, when it is first asked for. */
final class LocalDependencies implements DependencyProvider {
  private static final Logger LOG = System.getLogger(LocalDependencies.class.getName());

  private final ServeOptions options;
  private final Cleanup cleanup;
  private final Map<Dependency, String> ready = new HashMap<>();

  LocalDependencies(ServeOptions options, Cleanup cleanup) {
    this.options = options;
    this.cleanup = cleanup;
  }

  /** Sets up one at a time, so that the processor isn't measured while a JVM starts beside it. */
  @Override
  public synchronized String get(Dependency need) throws IOException {
    String value = ready.get(need);
    if (value == null) {
      value = setUp(need);
      ready.put(need, value);
    }
    return value;
  }

  private String setUp(Dependency need) throws IOException {
    return switch (need) {
      case FILES -> sampleFiles();
      case BACKEND -> backend();
      case DATABASE -> database();
      case CPU -> cpuSpeed();
    };
  }

  private String sampleFiles() throws IOException {
    Path root = cleanup.add(TempFolder.create("sample")).path();
    SampleFiles.writeInto(root);
    return root.toString();
  }

  private String backend() throws IOException {
    ServeOptions likeOurs =
        ServeOptions.DEFAULT
            .with("root", unlessGivenBy(options).get(Dependency.FILES))
            .with("grace", options.find(Option.GRACE).orElseThrow());
    Backend backend = cleanup.add(Backend.start(Jvm.plain(), likeOurs));
    LOG.log(
        Level.INFO, "the backend is process " + backend.process().pid() + " at " + backend.url());
    return backend.url().toString();
  }

  private String database() throws IOException {
    SampleDatabase database = cleanup.add(SampleDatabase.start(Jvm.plain()));
    LOG.log(Level.INFO, "the sample database is process " + database.process().pid());
    return database.jdbcUrl();
  }

  private static String cpuSpeed() {
    String speed = Long.toString(CpuSpeed.measure());
    LOG.log(
        Level.INFO, "measured --cpu-speed " + speed + ": give that to servers that you compare");
    return speed;
  }
}
