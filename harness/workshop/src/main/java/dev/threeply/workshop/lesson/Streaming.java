package dev.threeply.workshop.lesson;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.plan.Plan;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.workshop.Caller;
import dev.threeply.workshop.Excerpt;
import dev.threeply.workshop.Wording;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

final class Streaming implements Lesson {
  private static final long MIB = 1 << 20;
  private static final Duration LOOK = Duration.ofMillis(100);

  /** How long a proxy lived with a slow reader, and why it died if it did. */
  private record ProxyRun(double seconds, Optional<String> death) {
    String words() {
      return death
          .map(why -> Wording.say("after %s s: %s", seconds, why))
          .orElse(Wording.say("still streaming after %s s", seconds));
    }
  }

  @Override
  public Outline outline() {
    return new Outline(
        "streaming",
        "Buffering against back-pressure; 1.0, keep-alive and chunked",
        "A client downloads 1 GiB through a proxy with a heap of 64 MiB, and reads 1 MiB a second. The first proxy passes each piece on as it arrives. The second asks for a piece only when the last one has gone out.",
        List.of("workshop/lesson/EagerProxy#handle", "core/WireWriter#stream"),
        new Prediction(
            "Both stream. Which of them survive?",
            List.of("both", "only the second", "neither"),
            1),
        "both proxies have back-pressure");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    Host host = resources.host();
    LaunchRequest.Builder launch =
        LaunchRequest.of(host.contestant("event-loop"))
            .jvmOptions(List.of("-Xmx64m"))
            .file("big.bin", 1024 * MIB)
            .needs(LaunchRequest.Need.BACKEND);
    ProxyRun pulled = download(host, launch.build(), Duration.ofSeconds(3));
    if (resources.hasCause) {
      launch.handler(Excerpt.find("workshop/lesson/EagerProxy"));
    }
    ProxyRun eager =
        download(host, launch.build(), Duration.ofSeconds(resources.hasCause ? 20 : 3));
    resources.output.show(
        "With a slow reader",
        "first proxy:  " + eager.words() + "\nsecond proxy: " + pulled.words());
    resources.output.say(
        "Streaming alone is not enough: what the fast side sends and the slow side hasn't taken must be somewhere. With back-pressure the proxy stops reading, its socket's buffer fills, and TCP stops the backend.");

    URI server = resources.serve(resources.options("event-loop")).url();
    wire(
        resources,
        "HTTP/1.0: the body ends when the connection does",
        server.resolve("hello-chunked"),
        "1.0");
    wire(resources, "Keep-alive: the length must be known first", server.resolve("hello"), "1.1");
    wire(
        resources,
        "Chunked: each piece has its length, so a stream can keep the connection",
        server.resolve("hello-chunked"),
        "1.1");
    return List.of(
        new Claim(
            "the proxy without back-pressure runs out of memory",
            eager.death().filter(why -> why.contains("memory")).isPresent(),
            Claim.BUSY),
        new Claim(
            "the proxy with back-pressure keeps streaming",
            pulled.death().isEmpty(),
            "the backend could not be reached"));
  }

  private static ProxyRun download(Host host, LaunchRequest launch, Duration longest)
      throws Exception {
    try (RunningServer proxy = host.launch(launch)) {
      Plan slow =
          LessonResources.plan(proxy.url(), "proxy/stream/big.bin", 1)
              .withReadRate(MIB)
              .withTimeout(Duration.ofMinutes(1));
      long start = System.nanoTime();
      Optional<String> death = Optional.empty();
      try (LoadRun run = LoadRun.start(slow)) {
        Window window = run.window(longest);
        while (!window.awaitEnd(LOOK)) {
          proxy.sample();
        }
        death = run.counters().errors() > 0 ? Optional.of("the download failed") : death;
      } catch (ServerFailed e) {
        death = Optional.of(String.valueOf(e.getMessage()));
      }
      return new ProxyRun((System.nanoTime() - start) / 1e9, death);
    }
  }

  private static void wire(LessonResources resources, String heading, URI url, String version)
      throws IOException {
    resources.output.show(heading, Caller.raw(url, version).replace("\r\n", "\\r\\n\n"));
  }
}
