package dev.threeply.serve;

import static org.awaitility.Awaitility.await;

import dev.threeply.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A real PostgreSQL server on loopback, with its data in a temporary folder. */
final class Postgres implements AutoCloseable {
  static final String PASSWORD = "marker-hunter2";

  private final int port = Shell.freePort();
  private final Process server;

  Postgres(Path folder) throws Exception {
    Path initdb = Programs.find("initdb", debianFolders()).toRealPath();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path password = Files.writeString(folder.resolve("password"), PASSWORD);
    Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rw-r--r--"));
    Path data = folder.resolve("data");
    Shell.run(
        unprivileged(
                initdb,
                "-D",
                data,
                "-U",
                "me",
                "-A",
                "password",
                "--pwfile",
                password,
                "--no-sync",
                "--no-locale")
            .toArray());
    server =
        new ProcessBuilder(
                unprivileged(
                    initdb.resolveSibling("postgres"),
                    "-D",
                    data,
                    "-p",
                    port,
                    "-h",
                    "127.0.0.1",
                    "-k",
                    "",
                    "-F"))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    await()
        .atMost(Duration.ofSeconds(60))
        .ignoreExceptions()
        .untilAsserted(() -> connect().close());
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=me&password=" + PASSWORD;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }

  /** PostgreSQL refuses to run as root. */
  private static List<String> unprivileged(Object... command) {
    Stream<Object> prefix =
        System.getProperty("user.name").equals("root")
            ? Stream.of(
                Programs.find("setpriv"), "--reuid=nobody", "--regid=65534", "--clear-groups")
            : Stream.empty();
    return Stream.concat(prefix, Stream.of(command)).map(String::valueOf).toList();
  }

  private static Path[] debianFolders() throws IOException {
    Path versions = Path.of("/usr/lib/postgresql");
    try (Stream<Path> installed =
        Files.isDirectory(versions) ? Files.list(versions) : Stream.empty()) {
      return installed.map(version -> version.resolve("bin")).toArray(Path[]::new);
    }
  }
}
