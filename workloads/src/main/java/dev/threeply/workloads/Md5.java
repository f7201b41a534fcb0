package dev.threeply.workloads;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;

/** A running MD5, used as a checksum. It is no protection against tampering. */
final class Md5 {
  private final MessageDigest digest;

  Md5() {
    try {
      digest = MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK has no MD5", e);
    }
  }

  void update(ByteBuffer piece) {
    digest.update(piece);
  }

  String hex() {
    return HexFormat.of().formatHex(digest.digest());
  }

  String base64() {
    return Base64.getEncoder().encodeToString(digest.digest());
  }
}
