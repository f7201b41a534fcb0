package dev.threeply.serve;

import java.io.IOException;
import java.util.Optional;

/** Meets a {@link Need} with the text that its option would have had, such as a URL. */
@FunctionalInterface
interface Supplies {
  /** For a process that is to need nothing. */
  Supplies NONE =
      need -> {
        throw new IOException("give " + need.givenBy.key() + " to use this route");
      };

  /** Blocks, the first time, for as long as it takes to set the thing up. */
  String get(Need need) throws IOException;

  /** These supplies, for what the options don't give. */
  default Supplies unlessGivenBy(ServeOptions options) {
    return need -> {
      Optional<String> given = options.find(need.givenBy);
      return given.isPresent() ? given.get() : get(need);
    };
  }
}
