package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds secrets by what stands around them: a sensitive name, or a URL's punctuation.
 *
 * @param found is told of each value that is hidden
 */
record SecretFinder(Consumer<String> found) {
  /** In each, group 1 stays and the rest of the match is a user's name and password. */
  private static final List<Pattern> LOGINS =
      Stream.of(
              "(://)[^\\s/]*(?=@)",
              "(://)[^\\s/:@]++:(?!\\d++[/?;])[^\\s@]*+(?=@)",
              "(^|[\\s'\"])[^\\s/:@'\"]++:(?!\\d++[/?]|//|\\S*://|oracle:)\\S*(?=@)",
              "(%3A%2F%2F)(?:(?!%2F|%40)[^\\s&/])++(?=%40)",
              "(jdbc:oracle:\\w++:)[^\\s@]++(?=@)")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  /** A name, and what sets its value apart: an equals sign, a colon, or a space after an option. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w.%\\[\\]-])([\\w.%\\[\\]-]++)(?:(\\\\?[\"']? ?= ?|\\\\?[\"'] ?: ?|: ?(?=[\"']))|(:[ \\t]*+)|( ++(?!-)))");

  /** A setting of a URL that is itself encoded within another URL, once or several times. */
  private static final Pattern ENCODED_SETTING =
      Pattern.compile(
          "(?:%(?:25)*+\\p{XDigit}{2}|(?<![\\w.%-]))(?<name>(?:[\\w.-]|%(?:25)*+5[BD]){1,200}+)(?=%((?:25)*+)3D)",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern ELEMENT =
      Pattern.compile(
          "(<([\\w:.-]++)(?:\\s[^<>]*+)?>)(?:<!\\[CDATA\\[(.{0,4096}?)]]>|([^<]++))(?=</\\2>)");

  private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*+'";

  /** A list may lack its end, since a log or a response may have been cut short. */
  private static final Pattern ONE_VALUE =
      Pattern.compile(QUOTED + "|\\[(?:" + QUOTED + "|[^\\]])*+]?|\\{[^}]*+}|[^\\s&;]++");

  private static final Pattern LIST_ITEM = Pattern.compile(QUOTED + "|[^\\s,\\[\\]]++");
  private static final Pattern START_OF_LINE = Pattern.compile(".{1,200}+");

  /**
   * A mistake in a file is told as "key: expected ...", and its key may well be a secret's name.
   * The items of a YAML list are on the lines below its name.
   */
  private static final Pattern REST_OF_LINE =
      Pattern.compile("(?!expected |missing: |unknown key: ).++|(?:\\R[ \\t]*+- .*+)++");

  private static final Pattern HIDDEN_ALREADY = Pattern.compile("\\*{3}(?![^\\s&;,}'\"])");
  private static final Pattern BETWEEN_PARTS = Pattern.compile("[\\s;]+");

  String hide(String text) {
    String hidden = text;
    if (text.contains("@") || text.contains("%40")) {
      for (Pattern login : LOGINS) {
        hidden = login.matcher(hidden).replaceAll(this::hideLogin);
      }
    }
    return hideNamedValues(
        hideEncodedValues(ELEMENT.matcher(hidden).replaceAll(this::hideElement)));
  }

  /** Tells of {@code user:password}, also in the form that a Basic header gives it. */
  void login(String login) {
    found.accept(login.replaceFirst("^.*?(:|/|%3[Aa])", ""));
    if (login.contains(":")) {
      found.accept(Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
  }

  /** Tells of a header's value and its parts: the token after "Bearer", or each cookie's value. */
  void headerValue(String value) {
    found.accept(value);
    BETWEEN_PARTS
        .splitAsStream(value)
        .map(part -> part.replaceFirst("^[^=]+=(?=[^=])", ""))
        .filter(part -> !part.matches("[A-Za-z]{0,15}"))
        .forEach(found);
  }

  private String hideLogin(MatchResult match) {
    login(match.group().substring(match.group(1).length()));
    return "$1" + SecretValues.MASK;
  }

  private String hideElement(MatchResult element) {
    String content = element.group(3) != null ? element.group(3) : element.group(4);
    if (content.isBlank() || !SecretNames.isSecret(element.group(2), content)) {
      return "$0";
    }
    found.accept(content);
    return "$1" + SecretValues.MASK;
  }

  private String hideEncodedValues(String text) {
    var hidden = new StringBuilder();
    int copied = 0;
    Matcher name = ENCODED_SETTING.matcher(text);
    for (int from = 0; name.find(from); from = Math.max(name.end(), copied)) {
      if (SecretNames.isSecret(name.group("name"), "")) {
        // The value ends at an ampersand that is encoded as often as its equals sign.
        String escape = "%" + name.group(2);
        int start = name.end() + (escape + "3D").length();
        Pattern value = Pattern.compile("(?:(?!" + escape + "26)[^\\s&;\"'<>])*+");
        String secret = textAt(value, text, start).orElseThrow();
        found.accept(secret);
        hidden.append(text, copied, start).append(SecretValues.MASK);
        copied = start + secret.length();
      }
    }
    return hidden.append(text, copied, text.length()).toString();
  }

  private String hideNamedValues(String text) {
    var hidden = new StringBuilder();
    int copied = 0;
    Matcher name = NAME.matcher(text);
    for (int from = 0; name.find(from); from = Math.max(name.end(), copied)) {
      Optional<String> secret = secretAfter(name, text);
      if (secret.isPresent()) {
        hidden.append(text, copied, name.end()).append(SecretValues.MASK);
        copied = name.end() + secret.get().length();
      }
    }
    return hidden.append(text, copied, text.length()).toString();
  }

  private Optional<String> secretAfter(MatchResult name, String text) {
    boolean colon = name.group(3) != null;
    boolean space = name.group(4) != null;
    boolean sensitive =
        colon
            ? SecretNames.isSecretBeforeColon(
                name.group(1), textAt(START_OF_LINE, text, name.end(1)).orElseThrow())
            : (!space || name.group(1).startsWith("--")) && SecretNames.isSecret(name.group(1), "");
    if (!sensitive || textAt(HIDDEN_ALREADY, text, name.end()).isPresent()) {
      return Optional.empty();
    }
    Optional<String> secret =
        textAt(colon ? REST_OF_LINE : ONE_VALUE, text, name.end())
            .filter(value -> colon || SecretNames.isSecret(name.group(1), value));
    secret.ifPresent(colon ? this::headerValue : found);
    secret.filter(value -> value.startsWith("[")).stream()
        .flatMap(list -> LIST_ITEM.matcher(list).results())
        .forEach(item -> found.accept(item.group()));
    return secret;
  }

  private static Optional<String> textAt(Pattern pattern, String text, int position) {
    Matcher match = pattern.matcher(text).region(position, text.length());
    return match.lookingAt() ? Optional.of(match.group()) : Optional.empty();
  }
}
