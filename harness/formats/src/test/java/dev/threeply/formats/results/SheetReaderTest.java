package dev.threeply.formats.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name\nAda\nBo",
        "Our customers\n\nName\nAda\nName\nBo",
        "name,city\nAda,Oslo\nBo,Lund",
        "Customers;exported today\ncity;name\nOslo;Ada\n;\nLund;Bo"
      })
  void theLineWithTheExpectedColumnIsTheHeader(String csv) throws IOException {
    Path file = Files.writeString(folder.resolve("data.csv"), csv);
    SheetReader reader = SheetReader.of(file, List.of("name"));
    int column = reader.columns().find("name").orElseThrow();
    List<String> names = new ArrayList<>();
    reader.forEachRow(row -> names.add(row.cell(column)));
    assertThat(names).containsExactly("Ada", "Bo");
  }
}
