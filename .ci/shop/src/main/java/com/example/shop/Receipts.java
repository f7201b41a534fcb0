package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Signs receipts, with as much computation as it is told to spend. */
@Component
class Receipts {
  private final int rounds;

  Receipts(@Value("${shop.signature-rounds}") int rounds) {
    this.rounds = rounds;
  }

  String sign(String receipt) {
    byte[] bytes = receipt.getBytes(UTF_8);
    long hash = Arrays.hashCode(bytes);
    for (int round = 0; round < rounds; round++) {
      for (byte next : bytes) {
        hash = Long.rotateLeft(hash ^ next, 7) * 31 + round;
      }
    }
    return Long.toHexString(hash);
  }
}
