package dev.threeply.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.plan.Header;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.plan.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code load} that say what to send, and what a good response is. */
final class LoadRequests {
  private static final int MOST_URLS = 1_000;

  @Parameters(arity = "1..*", paramLabel = "URL", description = "One or more URLs on one server.")
  private List<String> urls;

  @Option(
      names = "--weights",
      split = ",",
      paramLabel = "N",
      description = "Each URL's share of the requests, such as 9,1.")
  private List<Integer> weights = new ArrayList<>();

  @Option(
      names = {"-m", "--method"},
      paramLabel = "METHOD",
      description = "Default: GET, or POST with a body.")
  private @Nullable String method;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "'NAME: VALUE'",
      description = "A request header. Repeatable.")
  private List<String> headers = new ArrayList<>();

  @Option(names = "--body", paramLabel = "TEXT", description = "The request body.")
  private @Nullable String bodyText;

  @Option(
      names = "--body-file",
      paramLabel = "FILE",
      description = "The request body, from a file.")
  private @Nullable Path bodyFile;

  @Option(
      names = "--status",
      split = ",",
      paramLabel = "CODE",
      description = "The good statuses. Default: 200 to 299, and 304.")
  private Set<Integer> statuses = new HashSet<>();

  @Option(
      names = "--contains",
      paramLabel = "TEXT",
      description = "Text that a good body contains.")
  private String contains = "";

  @Option(names = "--length", paramLabel = "BYTES", description = "The size of a good body.")
  private @Nullable Long length;

  List<Target> targets() {
    if (urls.size() > MOST_URLS) {
      throw new BadInput("the limit is " + MOST_URLS + " URLs: give fewer");
    }
    if (!weights.isEmpty() && weights.size() != urls.size()) {
      throw new BadInput("--weights needs one number for each of the " + urls.size() + " URLs");
    }
    byte[] body = body();
    if ((long) body.length * urls.size() > Runtime.getRuntime().maxMemory() / 2) {
      throw new BadInput("a copy of the body for each URL won't fit in memory: give fewer URLs");
    }
    return IntStream.range(0, urls.size())
        .mapToObj(i -> target(urls.get(i), body).withWeight(weights.isEmpty() ? 1 : weights.get(i)))
        .toList();
  }

  /** The body given on the command line, which may hold a password. */
  Optional<String> bodyText() {
    return Optional.ofNullable(bodyText);
  }

  private Target target(String url, byte[] body) {
    String usual = bodyText == null && bodyFile == null ? "GET" : "POST";
    OptionalLong size = length == null ? OptionalLong.empty() : OptionalLong.of(length);
    return Target.of(url)
        .withMethod(method == null ? usual : method.toUpperCase(Locale.ROOT))
        .withHeaders(headers.stream().map(Header::parse).toList())
        .withDefault(new Header("User-Agent", "threeply"))
        .withBody(body)
        .expecting(new ResponseCheck(statuses, size, contains));
  }

  private byte[] body() {
    if (bodyText != null && bodyFile != null) {
      throw new BadInput("--body and --body-file both give the body: use one");
    }
    if (bodyFile != null) {
      return LoadFiles.body(bodyFile);
    }
    return bodyText().orElse("").getBytes(UTF_8);
  }
}
