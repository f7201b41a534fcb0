package dev.threeply.serve;

import java.io.IOException;
import java.util.Optional;

/** Sets up a {@link Dependency}, and gives the value that its option would have, such as a URL. */
@FunctionalInterface
interface DependencyProvider {
  /** Refuses every dependency. */
  DependencyProvider NONE =
      need -> {
        throw new IOException("give " + need.givenBy.key() + " to use this route");
      };

  /** Blocks, the first time, for as long as it takes to set the thing up. */
  String get(Dependency need) throws IOException;

  /** Takes what the options give, and the rest from this provider. */
  default DependencyProvider unlessGivenBy(ServeOptions options) {
    return need -> {
      Optional<String> given = options.find(need.givenBy);
      return given.isPresent() ? given.get() : get(need);
    };
  }
}
