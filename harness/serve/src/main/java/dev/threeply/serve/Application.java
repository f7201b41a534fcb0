package dev.threeply.serve;

import dev.threeply.api.Handler;
import dev.threeply.api.Task;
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
  private final DependencyProvider provider;
  private final Cleanup cleanup;

  Application(ServeOptions options, DependencyProvider fallback, Cleanup cleanup) {
    this.options = options;
    this.provider = fallback.unlessGivenBy(options);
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
    return new Workloads(
        new Resources(
            provide(Dependency.FILES, () -> new Root(root())),
            provide(Dependency.BACKEND, this::upstream),
            provide(Dependency.DATABASE, this::sampleUsers),
            provide(Dependency.CPU, () -> Long.valueOf(provider.get(Dependency.CPU)))));
  }

  /** What an option gives is tried at once, so that a mistake in it stops the command. */
  private <T> Task<T> provide(Dependency need, BlockingSupplier<T> maker) throws IOException {
    boolean atOnce = options.prepared().contains(need) || options.find(need.givenBy).isPresent();
    return atOnce ? Task.done(maker.make()) : new OnDemand<>(need, maker).task();
  }

  private Handler usersOwn(String file) throws IOException {
    UserCode code = UserCode.load(file, cleanup);
    Map<Class<?>, BlockingSupplier<?>> arguments =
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

  private DataSource sampleUsers() throws IOException {
    return cleanup.add(
        DatabasePool.withSampleUsers(provider.get(Dependency.DATABASE), options.dbPool()));
  }

  private DataSource database(ClassLoader drivers) throws IOException {
    return cleanup.add(
        DatabasePool.forHandler(provider.get(Dependency.DATABASE), options.dbPool(), drivers));
  }

  /** With a slash at its end, so that {@link URI#resolve} keeps its whole path. */
  private URI upstream() throws IOException {
    String url = provider.get(Dependency.BACKEND);
    return URI.create(url.endsWith("/") ? url : url + "/");
  }

  private Path root() throws IOException {
    Path root = Path.of(provider.get(Dependency.FILES));
    if (!Files.isDirectory(root)) {
      throw Option.ROOT.mistake("'" + root + "' is not a folder: give one that exists");
    }
    return root;
  }
}
