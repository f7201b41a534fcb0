package dev.threeply.serve;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleDatabaseTest {
  @TempDir Path folder;

  @Test
  void itsPortOpensTheSampleAndNoOtherDatabase() throws Exception {
    String own = folder.resolve("own") + ";USER=me;PASSWORD=mine";
    DriverManager.getConnection("jdbc:h2:" + own).close();
    try (var database = SampleDatabase.start(Jvm.plain())) {
      DriverManager.getConnection(database.jdbcUrl()).close();
      String server = database.jdbcUrl().replaceFirst("mem:.*", "");
      assertThatThrownBy(() -> DriverManager.getConnection(server + own))
          .hasMessageContaining("Wrong user name or password");
    }
  }
}
