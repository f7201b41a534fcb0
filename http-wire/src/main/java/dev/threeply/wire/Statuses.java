package dev.threeply.wire;

import java.util.Arrays;
import org.eclipse.jetty.http.HttpStatus;

/** What a status code implies. */
final class Statuses {
  private static final String[] LINES = new String[600];

  static {
    Arrays.setAll(LINES, status -> "HTTP/1.1 " + status + " " + reason(status) + "\r\n");
  }

  private Statuses() {}

  static String line(int status) {
    return LINES[status];
  }

  /** These responses end with their head, whatever their headers say. */
  static boolean forbidsBody(int status) {
    return status == 204 || status == 304;
  }

  static String reason(int status) {
    return status == 500 ? "Internal Server Error" : HttpStatus.getMessage(status);
  }
}
