package dev.threeply.generator.transport;

import dev.threeply.generator.plan.EncodedRequest;
import java.nio.ByteBuffer;

/** Raw TCP: the server greets with one line, and then answers each line with a line. */
final class LineReplyReader implements ReplyReader {
  private final ResponseBody line = new ResponseBody();
  private boolean greeted;

  @Override
  public void connected() {
    greeted = false;
  }

  @Override
  public void expect(EncodedRequest request) {
    line.begin(request);
  }

  @Override
  public boolean read(ByteBuffer in) {
    skipUnsolicited(in);
    while (in.hasRemaining()) {
      boolean last = in.get(in.position()) == '\n';
      line.take(in, 1);
      if (last) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void skipUnsolicited(ByteBuffer in) {
    while (!greeted && in.hasRemaining()) {
      greeted = in.get() == '\n';
    }
  }

  @Override
  public boolean endsAtClose() {
    return false;
  }

  @Override
  public boolean persists() {
    return true;
  }

  @Override
  public int status() {
    return 0;
  }

  @Override
  public String head() {
    return "";
  }

  @Override
  public ResponseBody body() {
    return line;
  }
}
