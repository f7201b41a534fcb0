package dev.threeply.workloads;

import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import java.time.Duration;

/** A whole number in the query, with its default and its limits. */
record Parameter(String name, int byDefault, int least, int most) {
  static final int LONGEST_WAIT_MS = 60_000;
  static final Parameter WAIT_MS = new Parameter("ms", 100, 0, LONGEST_WAIT_MS);

  int of(Request request) {
    return request.query(name).map(this::parse).orElse(byDefault);
  }

  Duration millisOf(Request request) {
    return Duration.ofMillis(of(request));
  }

  private int parse(String text) {
    try {
      int value = Integer.parseInt(text);
      if (value < least || value > most) {
        throw refusal();
      }
      return value;
    } catch (NumberFormatException _) {
      throw refusal();
    }
  }

  private HttpException refusal() {
    return new HttpException(400, name + " must be a whole number from " + least + " to " + most);
  }
}
