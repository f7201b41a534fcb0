package dev.threeply.workshop.timeline;

/** What is happening to a request: one of the eight stages of work, or a kind of wait. */
public enum Stage {
  READ_REQUEST('1', "read request"),
  PARSE('2', "parse"),
  PROCESS('3', "process"),
  SEND_TO_BACKEND('4', "send backend request"),
  READ_FROM_BACKEND('5', "read backend answer"),
  PROCESS_ANSWER('6', "process the answer"),
  FORMAT('7', "format response"),
  SEND_RESPONSE('8', "send response"),
  UNREAD('~', "sent, but not yet read"),
  BLOCKING_CODE('#', "in blocking code, on a platform thread"),
  VIRTUAL_BLOCKING_CODE('+', "in blocking code, on a virtual thread"),
  HELD('=', "waits, and holds a platform thread"),
  PARKED('-', "waits as a parked virtual thread"),
  QUEUED('q', "queues for a thread"),
  NO_THREAD('.', "waits with no thread");

  private final char symbol;
  private final String words;

  Stage(char symbol, String words) {
    this.symbol = symbol;
    this.words = words;
  }

  public char symbol() {
    return symbol;
  }

  public String words() {
    return words;
  }

  /** Whether this is one of the eight stages of work, in which a thread is running. */
  public boolean isWork() {
    return Character.isDigit(symbol);
  }

  /** Whether the request is known to keep a platform thread from others while it waits. */
  public boolean holdsPlatformThread() {
    return this == HELD || this == BLOCKING_CODE;
  }
}
