package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsFileTest {
  private static final Row ROW =
      Row.EMPTY.with(Column.FORMAT, 1).with(Column.ENGINE, "event-loop").with(Column.P99_MS, 1.987);

  @TempDir Path folder;

  @Test
  void aRowIsOnDiskBeforeTheFileIsClosedEvenFromAnInterruptedThread() throws IOException {
    Path file = folder.resolve("new/results.csv");
    try (ResultsWriter writer = ResultsWriter.create(file)) {
      Thread.currentThread().interrupt();
      writer.write(ROW);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(ResultsReader.read(file)).containsExactly(ROW);
    }
  }

  @Test
  void resultsAreNeverOverwritten() throws IOException {
    Path file = save(folder, ROW);
    assertThatThrownBy(() -> ResultsWriter.create(file)).isInstanceOf(BadInput.class);
    assertThat(ResultsReader.read(file)).containsExactly(ROW);
  }

  @Test
  void appendingKeepsWhatIsThereAlsoWithoutAFinalLineBreak() throws IOException {
    Path file = save(folder, ROW);
    Files.writeString(file, Files.readString(file).strip());
    try (ResultsWriter writer = ResultsWriter.append(file)) {
      writer.write(ROW.flagged(Flag.NOISY));
    }
    assertThat(ResultsReader.read(file)).containsExactly(ROW, ROW.flagged(Flag.NOISY));
  }

  @Test
  void nothingIsAppendedToAFileOfAnotherKind() throws IOException {
    Path file = Files.writeString(folder.resolve("list.csv"), "name,price\n");
    assertThatThrownBy(() -> ResultsWriter.append(file)).isInstanceOf(BadInput.class);
    assertThat(file).hasContent("name,price");
  }

  @Test
  void noCellIsAFormulaTooLongOrOpenToMisreading() throws IOException {
    Row row =
        ROW.with(Column.LABEL, "=1+1")
            .with(Column.JVM_OPTIONS, "-Xmx1g")
            .with(Column.NOTE, "x".repeat(40_000));
    Path file = save(folder, row);
    assertThat(Files.readAllLines(file).getLast().split(",", -1))
        .contains("'=1+1", "'-Xmx1g", "1.9870")
        .allMatch(cell -> cell.length() < 32_767);
    assertThat(ResultsReader.read(file)).containsExactly(row);
  }

  @Property(tries = 100, seed = "1")
  void anyTextComesBackAsItWasWritten(@ForAll @StringLength(max = 20) String text)
      throws IOException {
    Path scratch = Files.createTempDirectory("results");
    Row row = ROW.with(Column.LABEL, text).with(Column.NOTE, "'=\";" + text);
    Path file = save(scratch, row);
    List<Row> read = ResultsReader.read(file);
    Files.delete(file);
    Files.delete(scratch);
    assertThat(read).containsExactly(row);
  }

  @Test
  void theWidestHistogramFitsACellAndKeepsItsPercentiles() {
    Histogram nanos = new Histogram(3);
    Random random = new Random(1);
    for (double value = 1000; value < 1e13; value *= 1.001) {
      nanos.recordValueWithCount((long) value, 1 + random.nextInt(1_000_000));
    }
    Row row = Row.EMPTY.withLatency(nanos, NANOSECONDS);
    assertThat(row.text(Column.HISTOGRAM).length()).isLessThan(32_000);
    assertThat(row.latency().orElseThrow().getValueAtPercentile(50) / 1e3)
        .isCloseTo(row.number(Column.P50_MS).orElseThrow(), withinPercentage(1));
  }

  @Test
  void aDamagedHistogramReadsAsNone() {
    assertThat(ROW.with(Column.HISTOGRAM, "HISTFAAA").latency()).isEmpty();
  }

  @Test
  void aFileOfFormatOneStillOpens() throws Exception {
    Row row =
        ResultsReader.read(Path.of(getClass().getResource("format-1.csv").toURI())).getFirst();
    assertThat(row.text(Column.ENGINE)).isEqualTo("thread-pool");
    assertThat(row.text(Column.JVM_OPTIONS)).isEqualTo("-Xmx1g -XX:+UseG1GC");
    assertThat(row.number(Column.CONNECTIONS)).hasValue(100);
    assertThat(row.latency().orElseThrow().getTotalCount()).isEqualTo(1000);
  }

  @Test
  void aLaterFormatIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("later.csv"), "format,engine\n2,a\n");
    assertThatThrownBy(() -> ResultsReader.read(file)).hasMessageContainingAll("format 2", "newer");
  }

  @Test
  void aLineThatIsCutShortIsNotReadAsASmallerNumber() throws IOException {
    Path file = save(folder, ROW);
    Files.writeString(file, Files.readString(file).replaceFirst("(?s)9870.*", "9\r\n"));
    assertThatThrownBy(() -> ResultsReader.read(file)).hasMessageContaining("line 2 is cut short");
  }

  @Test
  void aLastRowTornAtAnyByteIsLeftOutAndThenReplaced() throws IOException {
    Row last =
        ROW.with(Column.NOTE, "\"año\", 2")
            .with(Column.MACHINE, "Arm, 2 cores")
            .with(Column.COMMAND, "load a,b");
    byte[] whole = ResultsWriter.csvOf(List.of(ROW, last)).getBytes(UTF_8);
    int lastStart = ResultsWriter.csvOf(List.of(ROW)).length();
    Path file = folder.resolve("torn.csv");
    for (int length = lastStart + 1; length < whole.length - "\r\n".length(); length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThat(ResultsReader.read(file)).as("cut at " + length).containsExactly(ROW);
      try (ResultsWriter writer = ResultsWriter.append(file)) {
        writer.write(last);
      }
      assertThat(file).hasBinaryContent(whole);
    }
  }

  @Test
  void aTornHeaderIsWrittenAgain() throws IOException {
    Path file = Files.writeString(folder.resolve("torn.csv"), "format,run_id,lab");
    try (ResultsWriter writer = ResultsWriter.append(file)) {
      writer.write(ROW);
    }
    assertThat(ResultsReader.read(file)).containsExactly(ROW);
  }

  private static Path save(Path folder, Row row) throws IOException {
    Path file = folder.resolve("results.csv");
    try (ResultsWriter writer = ResultsWriter.create(file)) {
      writer.write(row);
    }
    return file;
  }
}
