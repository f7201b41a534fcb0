package dev.threeply.peers.vertx;

import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.internal.VertxInternal;
import io.vertx.jdbcclient.JDBCConnectOptions;
import io.vertx.jdbcclient.JDBCPool;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import java.util.List;

/** Vert.x with one verticle for each core. They share the port and the database pool. */
public final class VertxApplication {
  private VertxApplication() {}

  /** The arguments are HOST PORT BACKLOG CORES UPSTREAM DB_POOL. JDBC_URL names the database. */
  public static void main(String[] args) {
    if (List.of(args).contains("--version")) {
      System.out.println("Vert.x " + VertxInternal.version());
      return;
    }
    var listening =
        new HttpServerOptions()
            .setHost(args[0])
            .setPort(Integer.parseInt(args[1]))
            .setAcceptBacklog(Integer.parseInt(args[2]));
    int cores = Integer.parseInt(args[3]);
    int connections = Integer.parseInt(args[5]);
    // JDBC runs on the workers, so fewer workers than connections would leave connections unused.
    int workers = Math.max(connections, VertxOptions.DEFAULT_WORKER_POOL_SIZE);
    Vertx vertx = Vertx.vertx(new VertxOptions().setWorkerPoolSize(workers));
    Pool database =
        JDBCPool.pool(
            vertx,
            new JDBCConnectOptions().setJdbcUrl(System.getenv("JDBC_URL")),
            new PoolOptions().setMaxSize(connections));
    vertx
        .deployVerticle(
            () -> new RoutesVerticle(listening, args[4], database),
            new DeploymentOptions().setInstances(cores))
        .onFailure(
            cause -> {
              System.err.println("Vert.x did not start: " + cause);
              System.exit(1);
            });
  }
}
