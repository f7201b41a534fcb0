package dev.threeply.workloads;

import dev.threeply.api.Body;
import dev.threeply.api.Headers;
import dev.threeply.api.Response;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** A file that a client asks for, which may or may not exist. */
record RootFile(Root root, String name) {
  /** This blocks. */
  FileChannel open() throws IOException {
    return root.open(name);
  }

  Response answer(Body content) {
    return answerAs(name, content);
  }

  /** Answers with the media type of the name without its ".gz". */
  Response answerInflated(Body content) {
    return answerAs(name.replaceFirst("\\.gz$", ""), content);
  }

  private static Response answerAs(String name, Body content) {
    return new Response(200, Headers.of("Content-Type", MediaTypes.of(name)), content);
  }
}
