package dev.threeply.api;

/** What a thread is doing for a request. An activity lasts until that thread's next one. */
public enum Activity {
  READ_REQUEST,
  PARSE,
  /** The handler's code, before a wait or after one. */
  PROCESS,
  SEND_TO_BACKEND,
  READ_FROM_BACKEND,
  FORMAT,
  SEND_RESPONSE,
  /** Code that may block, such as a file read or a JDBC call. The engine can't see into it. */
  BLOCKING_CODE,
  /** The thread stays with the request, and does nothing. */
  WAIT,
  /** The thread is free for others, and the request waits in a queue for another thread. */
  QUEUE,
  /** The thread is free for others. */
  LEAVE,
  /** The response has been sent. */
  FINISH
}
