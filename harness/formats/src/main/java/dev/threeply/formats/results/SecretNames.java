package dev.threeply.formats.results;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells from a name, such as {@code user[password]} or {@code stripeKey}, that its value is secret.
 */
final class SecretNames {
  /** Words are divided by anything but a letter, by a URL's escapes, and by a change of case. */
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("^-D|%\\p{XDigit}{2}|[^A-Za-z]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  /** These mean a secret wherever they stand, even in the middle of a word. */
  private static final Pattern ALWAYS_SECRET =
      Pattern.compile(
          "pass(word|wd|phrase|code)|secret(?!ar)|credential|signature|authorization|cookie|sess(ion)?id|(api|access|private)key|(access|auth|refresh)token",
          Pattern.CASE_INSENSITIVE);

  /** These count anywhere in a word too, once the lookalikes are taken out of it. */
  private static final Pattern SECRET_WORD =
      Pattern.compile("pass|pwd|token|key|auth|session|jwt|bearer|^(sig|otp|pw)$");

  private static final Pattern LOOKALIKE =
      Pattern.compile(
          "(by|com|sur|over)pass|pass(enger|ive|age|ed$|es$|ing$)|(mon|don|tur|hoc|joc|whis|hot)key|key(board|word|note|space)|author(?!i[sz])|tokeni[sz]er");

  /** Before a colon, each of these is as likely to be part of a sentence as a secret's name. */
  private static final Pattern EVERYDAY_WORD = Pattern.compile("keys?|pass|auth|sessions?");

  private static final Pattern ONE_WORD = Pattern.compile(":\\s*+\\S++\\s*+");
  private static final Pattern PORT = Pattern.compile(":\\d{1,5}(?!\\w)");

  /** A number under a name such as {@code max_tokens} or {@code session-timeout} is a setting. */
  private static final Pattern QUANTITY_WORD =
      Pattern.compile("max|min|num|count|size|length|limit|timeout|ttl|tokens|keys");

  private static final Pattern QUANTITY = Pattern.compile("\\d{1,7}([a-z]{1,2})?[,)\\]}'\"]*");

  private SecretNames() {}

  static boolean isSecret(String name, String value) {
    if (isAlwaysSecret(name)) {
      return true;
    }
    List<String> words = words(name);
    boolean quantity =
        words.stream().anyMatch(QUANTITY_WORD.asMatchPredicate())
            && QUANTITY.matcher(value).matches();
    return !quantity && words.stream().anyMatch(SecretNames::isSecretWord);
  }

  /**
   * A colon follows a header's name, but also a host's, and a file's or an exception's in a
   * message. So this takes only names like {@code X-Api-Key}, {@code db_password} and {@code
   * token}.
   *
   * @param rest the start of what follows the name, from the colon on and within its line
   */
  static boolean isSecretBeforeColon(String name, String rest) {
    List<String> words = words(name);
    if (words.isEmpty()) {
      return false;
    }
    if (words.getFirst().equals("x")) {
      return isSecret(name, "");
    }
    String last = words.getLast();
    if (isAlwaysSecret(last)) {
      return true;
    }
    boolean mayBeSentence =
        words.size() == 1
            && EVERYDAY_WORD.matcher(last).matches()
            && !ONE_WORD.matcher(rest).matches();
    return isSecretWord(last) && !mayBeSentence && !PORT.matcher(rest).lookingAt();
  }

  private static boolean isAlwaysSecret(String name) {
    return ALWAYS_SECRET.matcher(name).find();
  }

  private static boolean isSecretWord(String word) {
    return SECRET_WORD.matcher(LOOKALIKE.matcher(word).replaceAll("-")).find();
  }

  private static List<String> words(String name) {
    return BETWEEN_WORDS
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }
}
