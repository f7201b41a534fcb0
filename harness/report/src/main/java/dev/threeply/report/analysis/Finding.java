package dev.threeply.report.analysis;

import java.util.List;
import java.util.stream.Stream;

/** Something that the rows show: one sentence, and the figures behind it. */
public record Finding(String lead, List<String> details) {
  Finding with(List<String> more) {
    return new Finding(lead, Stream.concat(details.stream(), more.stream()).toList());
  }
}
