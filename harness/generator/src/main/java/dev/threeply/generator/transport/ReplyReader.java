package dev.threeply.generator.transport;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Origin;
import dev.threeply.generator.plan.Plan;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** Reads one connection's answers, one after another, from pieces of any size. */
public sealed interface ReplyReader permits HttpReplyReader, LineReplyReader {
  static ReplyReader forPlan(Plan plan) {
    return plan.origin().scheme() == Origin.Scheme.TCP
        ? new LineReplyReader()
        : new HttpReplyReader(plan);
  }

  /** A new connection begins. */
  default void connected() {}

  void expect(EncodedRequest request);

  /** Consumes bytes up to the end of the answer, and tells whether it got there. */
  boolean read(ByteBuffer in) throws ProtocolException;

  /** Consumes what a server may send between responses: white space, or a greeting line. */
  void skipUnsolicited(ByteBuffer in);

  /** Whether the end of the connection is the proper end of this answer. */
  boolean endsAtClose();

  /** Whether the connection may carry another request after this answer. */
  boolean persists();

  /** 0 before the status line, and in a protocol without one. */
  int status();

  /** The status line and headers as they came. */
  String head();

  ResponseBody body();
}
