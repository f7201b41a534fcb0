package dev.threeply.generator.output;

import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.WindowSummary;
import java.io.PrintStream;
import java.time.Instant;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** HdrHistogram's two file formats. */
public final class HistogramFiles {
  private static final double MICROS_PER_MILLI = 1e3;

  private HistogramFiles() {}

  /** The {@code .hgrm} table of percentiles, in milliseconds. */
  public static void writeDistribution(WindowSummary summary, PrintStream out) {
    summary.total().latency().histogram().outputPercentileDistribution(out, MICROS_PER_MILLI);
  }

  /** The {@code .hlog} of one histogram a second, in the nanoseconds that its readers assume. */
  public static void writeLog(WindowSummary summary, Instant startedAt, PrintStream out) {
    HistogramLogWriter log = new HistogramLogWriter(out);
    log.outputLogFormatVersion();
    log.outputStartTime(startedAt.toEpochMilli());
    log.outputBaseTime(startedAt.toEpochMilli());
    log.outputLegend();
    double start = 0;
    for (Figures second : summary.seconds()) {
      log.outputIntervalHistogram(
          start, start + second.seconds(), inNanos(second.latency().histogram()));
      start += second.seconds();
    }
  }

  private static Histogram inNanos(Histogram micros) {
    Histogram nanos = new Histogram(3);
    micros
        .recordedValues()
        .forEach(
            step ->
                nanos.recordValueWithCount(
                    step.getValueIteratedTo() * 1_000, step.getCountAtValueIteratedTo()));
    return nanos;
  }
}
