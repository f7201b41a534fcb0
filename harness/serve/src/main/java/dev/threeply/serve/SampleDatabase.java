package dev.threeply.serve;

import dev.threeply.machine.MessageChannel;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.h2.tools.Server;

/** An H2 server with sample users, on loopback and in a process of its own. Nothing is on disk. */
public final class SampleDatabase implements AutoCloseable {
  private static final String NAME = "mem:threeply";
  private static final String SCHEMA =
      """
      CREATE TABLE threeply_users (id INT PRIMARY KEY, name VARCHAR, email VARCHAR) AS
        SELECT x, 'User ' || x, 'user' || x || '@example.com' FROM SYSTEM_RANGE(1, 1000);
      CREATE ALIAS pg_sleep FOR 'dev.threeply.serve.SampleDatabase.sleep'
      """;

  private final ChildServer server;

  private SampleDatabase(ChildServer server) {
    this.server = server;
  }

  public static SampleDatabase start(Jvm jvm) throws IOException {
    List<String> command =
        jvm.withOptions(List.of("-Dh2.bindAddress=127.0.0.1")).command(SampleDatabase.class);
    return new SampleDatabase(
        ChildServer.start("the database", command, ServeOptions.DEFAULT, DependencyProvider.NONE));
  }

  /** Holds a random password, since whoever can log in to H2 can run code in it. */
  public String jdbcUrl() {
    return server.url();
  }

  public ProcessHandle process() {
    return server.child().process();
  }

  @Override
  public void close() {
    server.close();
  }

  static boolean isAt(String jdbcUrl) {
    return jdbcUrl.startsWith("jdbc:h2:tcp://") && jdbcUrl.contains("/" + NAME + ";");
  }

  /** The database's own process. */
  public static void main(String[] args) throws IOException {
    MessageChannel parent = MessageChannel.toParent();
    ChildServer.run(parent, options -> listen(parent, options), MessageChannel.Responder.NONE);
  }

  /** PostgreSQL's {@code pg_sleep} for H2, so that one query fits both. */
  public static void sleep(double seconds) throws InterruptedException {
    if (seconds > 0) {
      Thread.sleep(Duration.ofNanos(Math.round(seconds * 1e9)));
    }
  }

  private static String listen(MessageChannel parent, ServeOptions options) throws SQLException {
    ChildServer.delayExitUntilParentHasGone(parent, options);
    String login = ";USER=threeply;PASSWORD=" + UUID.randomUUID();
    String local = "jdbc:h2:" + NAME + login + ";DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE";
    try (Connection connection = DriverManager.getConnection(local);
        Statement statement = connection.createStatement()) {
      statement.execute(SCHEMA);
    }
    // Without -key, the port would open any H2 file that a caller names, with the caller's
    // password.
    int port =
        Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-key", NAME, NAME).start().getPort();
    return "jdbc:h2:tcp://127.0.0.1:" + port + "/" + NAME + login;
  }
}
