package dev.threeply.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.api.HttpException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings a request target into the one form that handlers see: a path and query, in ASCII. */
final class RequestTargets {
  private static final Pattern ABSOLUTE = Pattern.compile("(?i)https?://([^/?#]*)(.*)");
  private static final HexFormat PERCENT = HexFormat.of().withUpperCase().withPrefix("%");

  private RequestTargets() {}

  /** The host and port of a target in the form that is sent to proxies. */
  static Optional<String> authority(String target) {
    if (target.startsWith("/")) {
      return Optional.empty();
    }
    Matcher absolute = ABSOLUTE.matcher(target);
    return absolute.matches() ? Optional.of(absolute.group(1)) : Optional.empty();
  }

  static String pathAndQuery(String method, String target) {
    if (target.length() > Limits.TARGET_BYTES) {
      throw new HttpException(414, "the URL is longer than " + Limits.TARGET_BYTES + " bytes");
    }
    if (target.startsWith("/") || (target.equals("*") && method.equals("OPTIONS"))) {
      return escaped(target);
    }
    Matcher absolute = ABSOLUTE.matcher(target);
    if (!absolute.matches()) {
      throw new HttpException(400, "the request target is neither a path nor an http URL");
    }
    String rest = absolute.group(2);
    return escaped(rest.startsWith("/") ? rest : "/" + rest);
  }

  /** Clients do send raw UTF-8, and characters such as | and {. A URI can't hold them. */
  private static String escaped(String target) {
    int plain = 0;
    while (plain < target.length() && isPlain(target.charAt(plain))) {
      plain++;
    }
    if (plain == target.length()) {
      return target;
    }
    var escaped = new StringBuilder();
    boolean inQuery = false;
    for (int c : target.codePoints().toArray()) {
      if (c == '#' || c == 0xfffd || c <= ' ' || c == 0x7f) {
        throw new HttpException(400, "the URL holds a forbidden character");
      }
      inQuery |= c == '?';
      String character = Character.toString(c);
      boolean kept = isPlain(c) || (inQuery && (c == '[' || c == ']'));
      escaped.append(kept ? character : PERCENT.formatHex(character.getBytes(UTF_8)));
    }
    return escaped.toString();
  }

  private static boolean isPlain(int c) {
    return switch (c) {
      case '"', '#', '<', '>', '[', '\\', ']', '^', '`', '{', '|', '}' -> false;
      default -> c > ' ' && c < 0x7f;
    };
  }
}
