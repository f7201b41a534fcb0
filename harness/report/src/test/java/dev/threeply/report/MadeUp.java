package dev.threeply.report;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.ResultsWriter;
import dev.threeply.formats.results.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Invented rows in every shape that a scenario can have. None of them is a measurement. */
public final class MadeUp {
  static final List<String> ENGINES = List.of("thread-pool", "event-loop", "virtual-threads");

  private final Random random = new Random(1);
  private final List<Row> rows = new ArrayList<>();

  private MadeUp() {}

  public static Row row(String engine, int trial) {
    return Row.EMPTY
        .with(Column.RUN_ID, "made-up")
        .with(Column.SCENARIO, "test")
        .with(Column.MACHINE, "An imaginary machine, 2 cores, 8 GiB")
        .with(Column.ENGINE, engine)
        .with(Column.CONNECTIONS, 100)
        .with(Column.TRIAL, trial);
  }

  /** A row for each value, as trials 1, 2 and so on. */
  public static List<Row> trials(String engine, Column column, double... values) {
    return IntStream.range(0, values.length)
        .mapToObj(i -> row(engine, i + 1).with(column, values[i]))
        .toList();
  }

  public static List<Row> rates(String engine, double... values) {
    return trials(engine, Column.REQUESTS_PER_SECOND, values);
  }

  public static List<Row> with(List<Row> rows, Column column, String text) {
    return rows.stream().map(row -> row.with(column, text)).toList();
  }

  @SafeVarargs
  public static List<Row> both(List<Row>... parts) {
    List<Row> all = new ArrayList<>();
    for (List<Row> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  public static Path save(Path file, List<Row> rows) throws IOException {
    try (ResultsWriter writer = ResultsWriter.create(file)) {
      for (Row row : rows) {
        writer.write(row);
      }
    }
    return file;
  }

  public static List<Row> everyShape() {
    MadeUp made = new MadeUp();
    for (int trial = 1; trial <= 3; trial++) {
      for (String engine : ENGINES) {
        Row row =
            row(engine, trial)
                .with(
                    Column.SETTINGS,
                    "backlog=4096 " + (engine.equals("thread-pool") ? "threads=200" : "loops=1"))
                .with(Column.JVM_OPTIONS, "-Xmx1g -XX:+UseG1GC")
                .with(Column.PLACEMENT, "The server had core 1, and the generator core 0.");
        made.oneLevel(row);
        made.levels(row);
        made.map(row);
        made.routes(row);
        made.overTime(row);
        made.search(row);
      }
    }
    return made.rows;
  }

  private void oneLevel(Row base) {
    Row row =
        scenario(base, "batch", "How fast is one ab run today?").with(Column.REFERENCE, "slide-71");
    rows.add(measured(row, 9000 * speed(row), 8));
  }

  private void levels(Row base) {
    for (int connections : new int[] {100, 500, 1000, 2000, 4000}) {
      Row row =
          scenario(base, "many", "What do more connections cost?")
              .with(Column.REFERENCE, "slides-33-34")
              .with(Column.CONNECTIONS, connections);
      if (connections == 4000 && isPool(row)) {
        rows.add(
            row.flagged(Flag.SKIPPED)
                .with(Column.NOTE, "needs 4,100 descriptors, and the limit is 4,096"));
      } else {
        Row measured = measured(row, 50_000 * speed(row) - 4 * connections, connections / 50.0);
        rows.add(connections == 1000 ? measured.flagged(Flag.NOISY) : measured);
      }
    }
  }

  private void map(Row base) {
    for (int wait : new int[] {1, 10, 100}) {
      for (int connections : new int[] {10, 100, 1000, 10_000}) {
        double bound = (isPool(base) ? Math.min(200, connections) : connections) * 1000.0 / wait;
        double rate = Math.min(bound * 0.96, 50_000 * speed(base));
        Row row =
            scenario(base, "map", "Who wins where?")
                .with(Column.CONNECTIONS, connections)
                .with(Column.WAIT_MS, wait)
                .with(Column.BOUND_PER_SECOND, bound)
                .with(
                    Column.BOUND_REASON,
                    (isPool(base) ? "200 threads" : connections + " connections")
                        + " / "
                        + wait
                        + " ms");
        rows.add(measured(row, rate, connections * 1000 / rate));
      }
    }
  }

  private void routes(Row base) {
    for (String variant : List.of("bare sleep", "timer")) {
      Row row =
          scenario(base, "beside", "What do slow requests do to a fast route?")
              .with(Column.VARIANT, variant)
              .with(Column.HEADLINE, "p99_ms")
              .with(Column.HEADLINE_ROUTE, "fast");
      if (variant.equals("bare sleep") && speed(row) == 2) {
        rows.add(row.flagged(Flag.SERVER_FAILED).with(Column.NOTE, "ran out of memory"));
        continue;
      }
      rows.add(measured(row, 1400, 300));
      rows.add(measured(row.with(Column.ROUTE, "fast"), 1000, isPool(row) ? 400 : 0.4));
      rows.add(measured(row.with(Column.ROUTE, "slow"), 400, 500));
    }
  }

  private void overTime(Row base) {
    Row row =
        scenario(base, "turn", "What happens when the backend turns slow?")
            .with(Column.HEADLINE, "p99_ms")
            .with(Column.RATE, 500);
    rows.add(measured(row, 500, 900 / speed(row)));
    for (int second = 0; second < 30; second++) {
      boolean isSlow = second >= 8 && second < (isPool(row) ? 22 : 16);
      String note = second == 8 ? "backend turns slow" : second == 16 ? "backend recovers" : "";
      rows.add(
          row.with(Column.SECOND, second)
              .with(Column.NOTE, note)
              .with(Column.REQUESTS_PER_SECOND, near(isSlow && isPool(row) ? 200 : 500))
              .with(Column.P99_MS, near(isSlow ? 2000 / speed(row) : 12)));
    }
  }

  private void search(Row base) {
    Row row =
        scenario(base, "search", "What rate can each keep up?")
            .with(Column.HEADLINE, "capacity_per_second")
            .with(Column.GOAL, "p99 under 50 ms");
    double capacity = 8000 * speed(row);
    for (int rate = 1000; rate < 2 * capacity; rate *= 2) {
      rows.add(
          measured(
              row.with(Column.RATE, rate),
              Math.min(rate, capacity),
              rate > capacity ? 400 : 4 + rate / 2000.0));
    }
    rows.add(
        row.with(Column.CAPACITY_PER_SECOND, near(capacity))
            .with(Column.LIMITED_BY, isPool(row) ? "its threads" : "CPU"));
  }

  private static Row scenario(Row row, String name, String question) {
    return row.with(Column.SCENARIO, name)
        .with(Column.QUESTION, question)
        .with(Column.COMMAND, "threeply compare " + name);
  }

  private Row measured(Row row, double rate, double millis) {
    Histogram micros = new Histogram(2);
    for (int i = 0; i < 1000; i++) {
      micros.recordValue((long) (millis * 1000 * Math.exp(random.nextGaussian() / 3)));
    }
    double connections = row.number(Column.CONNECTIONS).orElseThrow();
    return row.withLatency(micros, TimeUnit.MICROSECONDS)
        .with(Column.REQUESTS_PER_SECOND, near(rate))
        .with(Column.OK, Math.rint(rate * 5))
        .with(Column.ERRORS, 0)
        .with(Column.FOOTPRINT_MIB, near(60 + connections / 100 / speed(row)))
        .with(Column.THREADS, isPool(row) ? 220 : 20)
        .with(Column.CPU_US_PER_REQUEST, near(20 / speed(row)));
  }

  private double near(double value) {
    return value * (1 + random.nextGaussian() * 0.02);
  }

  private static boolean isPool(Row row) {
    return row.text(Column.ENGINE).equals("thread-pool");
  }

  private static double speed(Row row) {
    return isPool(row) ? 1 : row.text(Column.ENGINE).equals("event-loop") ? 2 : 1.4;
  }
}
