package dev.threeply.hosting;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another server to compare with, as its TOML file describes it.
 *
 * @param file the description's absolute path, on the machine that runs the comparison
 * @param settings the settings that it takes from a scenario, with their defaults
 */
public record Peer(
    String name,
    String description,
    String file,
    Command start,
    InstallCheck installation,
    Abilities abilities,
    ThreadUse threads,
    Map<String, String> settings) {

  /** The word after {@code -jar} in its command, unless that holds a placeholder. */
  Optional<String> jar() {
    return start.command().stream()
        .dropWhile(word -> !word.equals("-jar"))
        .skip(1)
        .findFirst()
        .filter(word -> Placeholders.in(word).findAny().isEmpty());
  }

  /**
   * How to start it. The command, the environment and the templates may hold placeholders.
   *
   * @param templates the name and text of each file to fill in
   * @param files the files beside the description that a second machine needs
   */
  public record Command(
      List<String> command,
      Map<String, String> environment,
      Map<String, String> templates,
      List<String> files) {
    public boolean uses(String placeholder) {
      return Stream.of(command, environment.values(), templates.values())
          .flatMap(Collection::stream)
          .flatMap(Placeholders::in)
          .anyMatch(placeholder::equals);
    }
  }

  /**
   * How to tell that it is there.
   *
   * @param version a command that prints its version and fails if it is not installed, or empty
   * @param advice how to install it, or the program that builds it
   */
  public record InstallCheck(List<String> version, String advice, @Nullable PeerBuild build) {}

  /**
   * What it can serve.
   *
   * @param routes paths; one that ends in {@code *} stands for all that start so
   */
  public record Abilities(List<String> routes, List<String> protocols, int maxConnections) {
    Optional<String> whyNot(LaunchRequest launch, List<String> targets) {
      if (launch.settings().containsKey("handler")) {
        return Optional.of("can't run a threeply handler");
      }
      if (!protocols.contains(launch.protocol())) {
        return Optional.of("doesn't speak the protocol " + launch.protocol());
      }
      return targets.stream()
          .map(target -> target.replaceFirst("\\?.*", ""))
          .filter(path -> launch.protocol().equals("http") && !serves(path))
          .findFirst()
          .map(path -> "doesn't serve " + path + ", only " + String.join(", ", routes));
    }

    private boolean serves(String path) {
      return routes.stream()
          .anyMatch(
              route ->
                  route.endsWith("*")
                      ? path.startsWith(route.substring(0, route.length() - 1))
                      : path.equals(route));
    }
  }
}
