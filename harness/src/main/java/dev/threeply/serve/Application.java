package dev.threeply.serve;

import dev.threeply.api.Handler;
import dev.threeply.workloads.Resources;
import dev.threeply.workloads.Root;
import dev.threeply.workloads.Workloads;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/** Builds the handler that the options ask for, and wires it to what it needs. */
final class Application {
  private final ServeOptions options;
  private final Supplies supplies;
  private final Cleanup cleanup;

  Application(ServeOptions options, Supplies fallback, Cleanup cleanup) {
    this.options = options;
    this.supplies = fallback.unlessGivenBy(options);
    this.cleanup = cleanup;
  }

  Handler handler() throws IOException {
    Optional<String> file = options.find(Option.HANDLER);
    if (file.isEmpty() && options.find(Option.HANDLER_CLASS).isPresent()) {
      throw Option.HANDLER_CLASS.mistake("also give the handler: the jar or file that holds it");
    }
    return file.isPresent() ? usersOwn(file.get()) : builtIn();
  }

  private Handler builtIn() throws IOException {
    var root = new OnDemand<>(Need.FILES, () -> new Root(root()));
    var upstream = new OnDemand<>(Need.BACKEND, this::upstream);
    var database =
        new OnDemand<DataSource>(
            Need.DATABASE,
            () ->
                cleanup.add(
                    DatabasePool.withSampleUsers(supplies.get(Need.DATABASE), options.dbPool())));
    var cpuSpeed = new OnDemand<>(Need.CPU, () -> Long.valueOf(supplies.get(Need.CPU)));
    for (Need need : Need.values()) {
      // What an option gives is tried now, so that a mistake in it stops the command.
      if (options.prepared().contains(need) || options.find(need.givenBy).isPresent()) {
        OnDemand<?> wanted =
            switch (need) {
              case FILES -> root;
              case BACKEND -> upstream;
              case DATABASE -> database;
              case CPU -> cpuSpeed;
            };
        wanted.now();
      }
    }
    return new Workloads(
        new Resources(root.task(), upstream.task(), database.task(), cpuSpeed.task()));
  }

  private Handler usersOwn(String file) throws IOException {
    UserCode code = UserCode.load(file, cleanup);
    Map<Class<?>, OnDemand.Maker<?>> arguments =
        Map.of(
            URI.class,
            this::upstream,
            Path.class,
            this::root,
            DataSource.class,
            () -> database(code.loader()));
    return new UserHandler(code.handlerClass(options.find(Option.HANDLER_CLASS)), arguments)
        .create(cleanup);
  }

  private DataSource database(ClassLoader drivers) throws IOException {
    return cleanup.add(
        DatabasePool.untouched(supplies.get(Need.DATABASE), options.dbPool(), drivers));
  }

  /** With a slash at its end, so that {@link URI#resolve} keeps its whole path. */
  private URI upstream() throws IOException {
    String url = supplies.get(Need.BACKEND);
    return URI.create(url.endsWith("/") ? url : url + "/");
  }

  private Path root() throws IOException {
    Path root = Path.of(supplies.get(Need.FILES));
    if (!Files.isDirectory(root)) {
      throw Option.ROOT.mistake("'" + root + "' is not a folder: give one that exists");
    }
    return root;
  }
}
