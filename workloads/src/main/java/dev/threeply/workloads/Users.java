package dev.threeply.workloads;

import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A look-up through JDBC, which can only block. The database itself does the waiting. */
final class Users {
  private static final Parameter ID = new Parameter("id", 1, 0, Integer.MAX_VALUE);
  private static final Parameter MS = new Parameter("ms", 0, 0, Parameter.LONGEST_WAIT_MS);
  private static final String QUERY =
      "SELECT (SELECT name || ' <' || email || '>' FROM threeply_users WHERE id = ?), pg_sleep(?)";

  private Users() {}

  static Task<Response> lookUp(DataSource database, Request request) {
    int id = ID.of(request);
    double seconds = MS.of(request) / 1e3;
    return Task.blocking(() -> query(database, id, seconds));
  }

  private static Response query(DataSource database, int id, double seconds) {
    try (Connection connection = database.getConnection();
        PreparedStatement query = connection.prepareStatement(QUERY)) {
      query.setInt(1, id);
      query.setDouble(2, seconds);
      try (ResultSet row = query.executeQuery()) {
        String user = row.next() ? row.getString(1) : null;
        return user == null ? Response.text(404, "no such user\n") : Response.text(user + "\n");
      }
    } catch (SQLException e) {
      throw new HttpException(503, "the database is busy or out of reach", e);
    }
  }
}
