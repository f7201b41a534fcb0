package dev.threeply.workshop.lab;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.ResultsWriter;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.Installation;
import dev.threeply.machine.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the lab has measured, as rows: a total for each setting of the controls, and each second.
 */
final class LabRecorder {
  /** Six hours. After that the oldest seconds give way. */
  private static final int MOST_SECONDS = 6 * 3600 * 3;

  /** A setting's first readings hold the change itself, and are left out of its total. */
  private static final int SETTLING = 2;

  private final String runId =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)
          .format(LocalDateTime.now(ZoneId.systemDefault()));
  private final Row common =
      Row.EMPTY
          .with(Column.RUN_ID, runId)
          .with(Column.PLACEMENT, "three engines, backend and generator share all cores")
          .with(Column.JVM_OPTIONS, String.join(" ", EngineProcess.JVM_OPTIONS))
          .with(Column.JDK, Runtime.version().toString())
          .with(Column.MACHINE, Hardware.description())
          .with(Column.VERSION, Installation.version())
          .with(Column.COMMAND, "threeply lab")
          .flagged(Flag.UNPINNED);
  private final List<Row> totals = new ArrayList<>();
  private final Deque<Row> seconds = new ArrayDeque<>();
  private final Map<String, EngineUnderLoad.Reading> ofSetting = new LinkedHashMap<>();
  private @Nullable Controls setting;
  private int readings;
  private String event = "";

  void begin(Controls controls) {
    totals.addAll(openTotals());
    ofSetting.clear();
    readings = 0;
    if (setting != null && setting.fault() != controls.fault()) {
      event = controls.fault().words;
    }
    setting = controls;
  }

  void add(List<EngineUnderLoad.Reading> now) {
    if (++readings > SETTLING) {
      now.forEach(
          reading ->
              ofSetting.merge(reading.engine(), reading, EngineUnderLoad.Reading::followedBy));
    }
  }

  void addSecond(long second, List<EngineUnderLoad.Reading> now) {
    Row labels =
        common
            .with(Column.SCENARIO, "lab-over-time")
            .with(Column.SECOND, (double) second)
            .with(Column.NOTE, event);
    now.forEach(reading -> seconds.add(measured(labels, reading).with(Column.HISTOGRAM, "")));
    event = "";
    while (seconds.size() > MOST_SECONDS) {
      seconds.remove();
    }
  }

  /** Writes all so far to a file that didn't exist. */
  Path save(Path folder) throws IOException {
    Path file = folder.resolve("lab-" + runId + ".csv");
    for (int number = 2; Files.exists(file); number++) {
      file = folder.resolve("lab-" + runId + "-" + number + ".csv");
    }
    try (ResultsWriter csv = ResultsWriter.create(file)) {
      for (Row row :
          Stream.of(totals, openTotals(), seconds).flatMap(Collection::stream).toList()) {
        csv.write(row);
      }
    }
    return file;
  }

  private List<Row> openTotals() {
    Controls controls = setting;
    if (controls == null) {
      return List.of();
    }
    String workload = controls.workload().name().toLowerCase(Locale.ROOT);
    Row labels =
        common
            .with(Column.SCENARIO, "lab")
            .with(
                Column.VARIANT,
                workload + ", pool of " + controls.threads() + ", " + controls.fault().words)
            .with(Column.CONNECTIONS, controls.connections())
            .with(Column.RATE, controls.keepsRate() ? controls.rate() : Double.NaN)
            .with(Column.WAIT_MS, (double) controls.waitTime().toMillis())
            .with(Column.SETTINGS, "threads=" + controls.threads());
    return ofSetting.values().stream().map(reading -> measured(labels, reading)).toList();
  }

  private static Row measured(Row labels, EngineUnderLoad.Reading reading) {
    Tally tally = reading.tally();
    Row row =
        labels
            .with(Column.ENGINE, reading.engine())
            .with(Column.SECONDS, tally.seconds)
            .with(Column.REQUESTS_PER_SECOND, tally.rate())
            .withLatency(tally.micros, TimeUnit.MICROSECONDS)
            .with(Column.OK, (double) tally.ok)
            .with(Column.ERRORS, (double) tally.errors)
            .with(Column.TIMEOUTS, (double) tally.timeouts)
            .with(Column.RSS_MIB, reading.rssMib())
            .with(Column.THREADS, reading.threads());
    return tally.errors + tally.timeouts > 0 ? row.flagged(Flag.ERRORS) : row;
  }
}
