package dev.threeply.wire;

import org.eclipse.jetty.http.HttpStatus;

/** What a status code implies. */
final class Statuses {
  private Statuses() {}

  /** These responses end with their head, whatever their headers say. */
  static boolean forbidsBody(int status) {
    return status == 204 || status == 304;
  }

  static String reason(int status) {
    return status == 500 ? "Internal Server Error" : HttpStatus.getMessage(status);
  }
}
