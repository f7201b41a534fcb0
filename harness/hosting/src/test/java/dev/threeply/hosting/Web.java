package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Plain requests to a server that a test has launched. */
final class Web {
  static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private Web() {}

  static HttpRequest.Builder request(RunningServer server, String target) {
    return HttpRequest.newBuilder(URI.create(server.url() + target.substring(1)))
        .timeout(Duration.ofSeconds(60));
  }

  static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** The body of an answer that must be a 200. */
  static String get(RunningServer server, String target) throws Exception {
    HttpResponse<String> response = send(request(server, target));
    assertThat(response.statusCode()).as(() -> target + " " + server.log()).isEqualTo(200);
    return response.body();
  }
}
