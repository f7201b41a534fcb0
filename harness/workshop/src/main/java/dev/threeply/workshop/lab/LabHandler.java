package dev.threeply.workshop.lab;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.threeply.api.BlockingHandler;
import dev.threeply.api.Body;
import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * The lab's own HTTP. No request can name a server to load: the controls hold only numbers and
 * choices.
 *
 * @param folder where runs are saved
 */
record LabHandler(LabSession session, Path folder, IntSupplier port) implements BlockingHandler {
  private static final int LARGEST_BODY = 4096;
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Map<String, String> FILES =
      Map.of(
          "/", "/lab/index.html",
          "/lab.css", "/lab/lab.css",
          "/lab.js", "/lab/lab.js",
          "/timeline.js", "/lab/timeline.js",
          "/uplot.js", UPLOT + "uPlot.iife.min.js",
          "/uplot.css", UPLOT + "uPlot.min.css");
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

  @Override
  public Response handle(Request request) throws Exception {
    refuseOtherSites(request);
    try {
      return answer(request)
          .withHeader(
              "Content-Security-Policy",
              "default-src 'self'; img-src data:; frame-ancestors 'none'")
          .withHeader("X-Content-Type-Options", "nosniff")
          .withHeader("Cache-Control", "no-store");
    } catch (JsonProcessingException e) {
      throw new HttpException(400, "those are not the lab's controls", e);
    } catch (IOException | BadInput e) {
      throw new HttpException(500, String.valueOf(e.getMessage()), e);
    }
  }

  /** Another site's page can reach loopback: by its address, or by pointing its own name at it. */
  private void refuseOtherSites(Request request) {
    String host = request.header("Host").orElse("").toLowerCase(Locale.ROOT);
    if (!Set.of("127.0.0.1:" + port.getAsInt(), "localhost:" + port.getAsInt()).contains(host)) {
      throw new HttpException(403, "the lab answers only to 127.0.0.1 and localhost");
    }
    // Browsers send Origin with every POST.
    if (!request.headers().all("Origin").stream().allMatch(("http://" + host)::equals)) {
      throw new HttpException(403, "the lab answers only its own page");
    }
  }

  private Response answer(Request request) throws Exception {
    return switch (request.method() + " " + request.path()) {
      case "GET /state" -> json(session.state());
      case "POST /controls" -> {
        Controls wanted =
            EngineProcess.JSON.readValue(
                request.body().bytes(LARGEST_BODY).await(), Controls.class);
        session.set(
            Optional.ofNullable(wanted).orElseThrow(() -> new HttpException(400, "no controls")));
        yield json(session.state());
      }
      case "POST /capture" -> json(session.capture());
      case "POST /save" -> json(session.save(folder).toString());
      default -> file(request);
    };
  }

  private static Response file(Request request) throws IOException {
    String name = FILES.get(request.path());
    if (name == null || !request.method().equals("GET")) {
      return Response.text(404, "no such page\n");
    }
    try (InputStream in = requireNonNull(LabHandler.class.getResourceAsStream(name), name)) {
      String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
      return Response.ok(Body.of(in.readAllBytes()))
          .withHeader("Content-Type", type + "; charset=utf-8");
    }
  }

  private static Response json(Object value) throws JsonProcessingException {
    return Response.ok(Body.of(EngineProcess.JSON.writeValueAsBytes(value)))
        .withHeader("Content-Type", "application/json");
  }
}
