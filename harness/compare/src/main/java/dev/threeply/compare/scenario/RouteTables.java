package dev.threeply.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.TomlTable;
import dev.threeply.formats.input.TomlValue;
import dev.threeply.generator.plan.Header;
import dev.threeply.generator.plan.RequestContent;
import dev.threeply.generator.plan.ResponseCheck;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads {@code [[route]]} tables for a server that speaks {@code protocol}. */
record RouteTables(String protocol) {
  private static final int LARGEST_BODY = 64 << 20;

  List<Route> read(TomlValue list) {
    Set<String> taken = new HashSet<>();
    List<Route> routes = new ArrayList<>();
    for (TomlValue value : ScenarioValues.oneOrMore(list)) {
      routes.add(route(value.table(), taken));
    }
    if (routes.stream().allMatch(route -> route.own().isPresent())) {
      throw list.mistake("a route without connections of its own, to carry the levels of [load]");
    }
    return routes;
  }

  private Route route(TomlTable route, Set<String> taken) {
    Route.Request request = protocol.equalsIgnoreCase("http") ? http(route) : line(route);
    int weight = route.optional("weight").map(value -> value.integer(1, 1_000_000)).orElse(1);
    return new Route(name(route, request, taken), request, weight, own(route));
  }

  private static String name(TomlTable route, Route.Request request, Set<String> taken) {
    if (route.has("name")) {
      return Names.unique(route.get("name"), taken);
    }
    String name =
        request instanceof Route.Http http
            ? http.message().path().replaceFirst("\\?.*", "")
            : "line";
    if (!taken.add(name)) {
      throw route.get("name").mistake("a name, to tell it from the other " + name);
    }
    return name;
  }

  private static Optional<Level> own(TomlTable route) {
    if (!route.has("connections") && !route.has("rate")) {
      return Optional.empty();
    }
    if (route.has("weight")) {
      throw route.get("weight").mistake("no weight on a route with connections of its own");
    }
    Level level = Level.of(ScenarioValues.connections(route.get("connections")));
    return Optional.of(
        route.optional("rate").map(ScenarioValues::rate).map(level::atRate).orElse(level));
  }

  private static Route.Request line(TomlTable route) {
    route.allowOnly("name", "line", "reply", "weight", "connections", "rate");
    String line = oneLine(route.get("line"));
    return new Route.Line(line, route.optional("reply").map(RouteTables::oneLine).orElse(line));
  }

  private static String oneLine(TomlValue value) {
    if (!value.text().matches("\\P{Cntrl}{1,4096}")) {
      throw value.mistake("one line of 1 to 4096 characters");
    }
    return value.text();
  }

  private static Route.Request http(TomlTable route) {
    route.allowOnly(
        "name",
        "path",
        "method",
        "headers",
        "body",
        "body_bytes",
        "expect_status",
        "expect_text",
        "expect_bytes",
        "weight",
        "connections",
        "rate");
    ByteBuffer body = body(route);
    String usual = route.has("body") || route.has("body_bytes") ? "POST" : "GET";
    String method = route.optional("method").map(RouteTables::method).orElse(usual);
    var message = new RequestContent(method, path(route.get("path")), headers(route), body);
    return new Route.Http(message, check(route));
  }

  private static String method(TomlValue method) {
    if (!method.text().matches("[A-Za-z-]+")) {
      throw method.mistake("one word, such as \"GET\" or \"POST\"");
    }
    return method.text().toUpperCase(Locale.ROOT);
  }

  private static String path(TomlValue path) {
    String filled = path.text().replace(Route.WAIT, "1");
    if (!filled.matches("/[!-~&&[^#]]{0,8000}")) {
      throw path.mistake("a path that starts with /, with spaces, # and non-ASCII percent-encoded");
    }
    if (filled.contains("{") || filled.contains("}")) {
      throw path.mistake("no placeholder but " + Route.WAIT + "; write a brace as %7B or %7D");
    }
    return path.text();
  }

  private static List<Header> headers(TomlTable route) {
    if (!route.has("headers")) {
      return List.of();
    }
    TomlTable headers = route.get("headers").table();
    return headers.keys().stream().map(name -> header(name, headers.get(name))).toList();
  }

  private static Header header(String name, TomlValue value) {
    String text = value.scalar();
    return ScenarioValues.checked(value, "a header", () -> new Header(name, text));
  }

  private static ByteBuffer body(TomlTable route) {
    if (!route.has("body_bytes")) {
      return UTF_8.encode(route.optional("body").map(TomlValue::text).orElse(""));
    }
    if (route.has("body")) {
      throw route.get("body_bytes").mistake("body or body_bytes, not both");
    }
    return UTF_8.encode("x".repeat(route.get("body_bytes").integer(0, LARGEST_BODY)));
  }

  private static ResponseCheck check(TomlTable route) {
    ResponseCheck check =
        ResponseCheck.ANY.containing(route.optional("expect_text").map(TomlValue::text).orElse(""));
    if (route.has("expect_bytes")) {
      check = check.withLength(route.get("expect_bytes").integer(0, Integer.MAX_VALUE));
    }
    if (route.has("expect_status")) {
      for (TomlValue status : ScenarioValues.oneOrMore(route.get("expect_status"))) {
        check = check.withStatus(status.integer(200, 599));
      }
    }
    return check;
  }
}
