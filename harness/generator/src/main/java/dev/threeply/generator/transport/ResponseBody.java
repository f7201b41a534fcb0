package dev.threeply.generator.transport;

import static java.util.Objects.requireNonNull;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.ExpectedText;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Counts the bytes of a body and looks for the expected text in it, without keeping it. */
public final class ResponseBody {
  private @Nullable ExpectedText text;
  private int matched;
  private long length;

  void begin(EncodedRequest request) {
    text = request.expectedText();
    matched = 0;
    length = 0;
  }

  /** Consumes the next bytes of the buffer as part of the body. */
  void take(ByteBuffer in, int count) {
    int end = in.position() + count;
    for (int i = in.position(); i < end && !hasExpectedText(); i++) {
      matched = requireNonNull(text).extend(matched, in.get(i));
    }
    in.position(end);
    length += count;
  }

  public boolean hasExpectedText() {
    return text == null || matched == text.length();
  }

  public long length() {
    return length;
  }
}
