package dev.threeply.formats.results;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.DataFormatException;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** A latency histogram as the text of one cell. */
final class Histograms {
  /** Within 1%, which is finer than a chart shows and small enough for a spreadsheet's cell. */
  private static final int DIGITS = 2;

  private static final long LONGEST_MICROS = TimeUnit.DAYS.toMicros(30);

  private Histograms() {}

  static String encode(AbstractHistogram latency, TimeUnit unit) {
    Histogram micros = new Histogram(DIGITS);
    for (HistogramIterationValue bucket : latency.recordedValues()) {
      long value = unit.toMicros(latency.medianEquivalentValue(bucket.getValueIteratedTo()));
      micros.recordValueWithCount(
          Math.min(value, LONGEST_MICROS), bucket.getCountAtValueIteratedTo());
    }
    ByteBuffer bytes = ByteBuffer.allocate(micros.getNeededByteBufferCapacity());
    int length = micros.encodeIntoCompressedByteBuffer(bytes);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length));
  }

  static Optional<Histogram> decode(String cell) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(cell));
      return Optional.of(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
    } catch (DataFormatException | RuntimeException _) {
      // The library reports damage with whatever its buffers happen to throw.
      return Optional.empty();
    }
  }
}
