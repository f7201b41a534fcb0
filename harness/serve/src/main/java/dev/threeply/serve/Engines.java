package dev.threeply.serve;

import dev.threeply.api.Engine;
import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds engines: the product's own, and those of a third party's jar. */
public final class Engines {
  /** One engine for each model, in the order in which they are shown. The others are controls. */
  public static final List<String> HEADLINE =
      List.of("thread-pool", "event-loop", "virtual-threads");

  private Engines() {}

  /** The engines of a third party's jar, which stays open until {@code cleanup} is closed. */
  public static List<Engine> inJar(Path jar, Cleanup cleanup) throws IOException {
    if (!Files.isRegularFile(jar)) {
      throw Option.ENGINE_JAR.mistake("'" + jar + "' is not a file: give the path of a jar");
    }
    List<Engine> engines;
    try {
      engines =
          ServiceLoader.load(Engine.class, JarLoader.forEngine(jar, cleanup)).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw Option.ENGINE_JAR.mistake(
          "an engine of %s can't be loaded (%s): build it for JDK 25, and put its libraries in lib/ beside it"
              .formatted(jar, cause));
    }
    if (engines.isEmpty()) {
      throw Option.ENGINE_JAR.mistake(
          "%s has no engine: name its class in META-INF/services/%s"
              .formatted(jar, Engine.class.getName()));
    }
    var taken = new HashSet<>(Engine.all().stream().map(Engine::name).toList());
    for (Engine engine : engines) {
      if (!engine.name().matches("[a-z0-9][a-z0-9_.-]{0,39}") || !taken.add(engine.name())) {
        throw Option.ENGINE_JAR.mistake(
            "%s calls an engine '%s': choose a name that no other has, of up to 40 lower-case letters, digits, dots and dashes"
                .formatted(jar, engine.name()));
      }
    }
    return engines;
  }

  /** The engine that the options name. If they name none but give a jar, it is that jar's. */
  static Engine chosenBy(ServeOptions options, Cleanup cleanup) throws IOException {
    Optional<String> jar = options.find(Option.ENGINE_JAR);
    List<Engine> inJar = jar.isPresent() ? inJar(Path.of(jar.get()), cleanup) : List.of();
    boolean named = options.given().containsKey(Option.ENGINE.key());
    if (!named && inJar.size() == 1) {
      return inJar.getFirst();
    }
    if (!named && inJar.size() > 1) {
      throw Option.ENGINE_JAR.mistake(
          "it has several engines: give --engine one of " + names(inJar));
    }
    List<Engine> all = Stream.concat(Engine.all().stream(), inJar.stream()).toList();
    return all.stream()
        .filter(engine -> engine.name().equalsIgnoreCase(options.engine()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "no engine is called '" + options.engine() + "': choose from " + names(all)));
  }

  private static String names(List<Engine> engines) {
    return engines.stream().map(Engine::name).collect(Collectors.joining(", "));
  }
}
