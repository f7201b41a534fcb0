import dev.threeply.api.BlockingHandler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;

/** A service in straight-line code: one query, then two calls. Edit it to resemble yours. */
public class Service implements BlockingHandler {
  // How long each step takes, and how many it allows at once. For queries that is --db-pool.
  private static final int QUERY_MS = 10;
  private final Dependency stock = new Dependency(40, new Semaphore(400, true));
  private final Dependency prices = new Dependency(50, new Semaphore(300, true));

  private record Dependency(int ms, Semaphore limit) {}

  private final URI upstream;
  private final DataSource database;

  public Service(URI upstream, DataSource database) {
    this.upstream = upstream;
    this.database = database;
  }

  @Override
  public Response handle(Request request) throws Exception {
    query();
    call(stock);
    call(prices);
    return Response.text("ok\n");
  }

  private void query() throws SQLException {
    try (var connection = database.getConnection();
        var query = connection.prepareStatement("SELECT pg_sleep(?)")) {
      query.setDouble(1, QUERY_MS / 1000.0);
      query.execute();
    }
  }

  private void call(Dependency dependency) throws Exception {
    dependency.limit().acquire();
    try {
      Response reply = Task.fetch(upstream.resolve("delay?ms=" + dependency.ms())).await();
      reply.body().bytes().await();
      if (reply.status() != 200) {
        throw new HttpException(502, "a dependency answered " + reply.status());
      }
    } finally {
      dependency.limit().release();
    }
  }
}
