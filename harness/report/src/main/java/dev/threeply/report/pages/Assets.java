package dev.threeply.report.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.ResultsWriter;
import dev.threeply.formats.results.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** What a page carries within itself, so that it works as one file and offline. */
public final class Assets {
  public static final String STYLE = resource("report.css");
  public static final String SCRIPT = resource("report.js");

  /** Lets a page load nothing, and run no script but its own. */
  public static final String SECURITY_POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-"
          + sha256(SCRIPT)
          + "'";

  /** Added to the policy of a page that shows flame graphs, which are files beside it. */
  public static final String LOCAL_FRAMES = "; frame-src 'self' file:";

  private Assets() {}

  /**
   * The rows as a CSV file, in gzip and then base64. Rows hold no secrets, so neither does this.
   */
  public static String packedCsv(List<Row> rows) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(ResultsWriter.csvOf(rows).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  /** A browser hashes a script with its lines ending in LF, however the file was checked out. */
  private static String resource(String name) {
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha256(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
