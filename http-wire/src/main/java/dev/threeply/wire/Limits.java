package dev.threeply.wire;

/** The sizes past which a message is refused. */
public final class Limits {
  /** A request's path and query; past it, 414. */
  public static final int TARGET_BYTES = 8 * 1024;

  /** A message's first line and headers together; past it, 431. */
  public static final int HEAD_BYTES = 32 * 1024;

  /** Header lines in one request; past it, 431. */
  public static final int HEADER_COUNT = 200;

  /** How much of an unread request body is skipped to keep the connection; past it, it closes. */
  public static final int SKIPPED_BYTES = 64 * 1024;

  private Limits() {}
}
