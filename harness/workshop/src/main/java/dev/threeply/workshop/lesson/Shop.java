package dev.threeply.workshop.lesson;

import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The three requests of the first lesson. The query's {@code ms} says how long a wait takes. */
public record Shop(Path files, DataSource database, URI backend) implements Handler {
  private static final String NAME_AFTER_A_WAIT =
      "SELECT name, pg_sleep(?) FROM threeply_users WHERE id = 7";

  @Override
  public Task<Response> handle(Request request) {
    return switch (request.path()) {
      case "/user" -> Task.blocking(() -> greetUser(request));
      case "/price" -> tellPrice(request);
      default -> Task.blocking(() -> Response.text(Files.readString(files.resolve("hello.txt"))));
    };
  }

  Response greetUser(Request request) throws SQLException {
    String name = findNameInDatabase(request); // blocks
    return Response.text("Hello, " + name);
  }

  Task<Response> tellPrice(Request request) {
    return Task.fetch(priceUrl(request)) // call the backend,
        .then(reply -> reply.body().text()) // wait for its text,
        .map(price -> Response.text("Price: " + price)); // and answer
  }

  private String findNameInDatabase(Request request) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement query = connection.prepareStatement(NAME_AFTER_A_WAIT)) {
      query.setDouble(1, waitMillis(request) / 1000.0);
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? row.getString("name") : "stranger";
      }
    }
  }

  private URI priceUrl(Request request) {
    return backend.resolve("delay?ms=" + waitMillis(request));
  }

  private static int waitMillis(Request request) {
    return Integer.parseInt(request.query("ms").orElse("0"));
  }
}
