package dev.threeply.core;

import dev.threeply.wire.RequestDecoder;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lends a decoder to a connection only while it has bytes to decode. Connections that share one of
 * these need no buffer or parser while they are idle or waiting.
 */
public final class DecoderCache {
  private final AtomicReference<@Nullable RequestDecoder> spare = new AtomicReference<>();

  RequestDecoder take() {
    RequestDecoder decoder = spare.getAndSet(null);
    return decoder != null ? decoder : new RequestDecoder();
  }

  void giveBack(RequestDecoder decoder) {
    spare.setRelease(decoder);
  }
}
