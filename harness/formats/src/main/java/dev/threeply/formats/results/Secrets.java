package dev.threeply.formats.results;

import dev.threeply.formats.input.TomlTable;
import dev.threeply.formats.input.TomlValue;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps passwords, tokens and cookies out of what people share: results, reports, logs and the
 * terminal. A secret is recognised by its name. Its value is remembered for the life of this
 * process, and from then on is masked wherever it appears, with or without the name.
 */
public final class Secrets {
  private static final String MASK = SecretValues.MASK;
  private static final SecretValues REMEMBERED = new SecretValues();
  private static final SecretValues FROM_VARIABLES = new SecretValues();
  private static final SecretFinder REMEMBERING = new SecretFinder(REMEMBERED::add);

  /** A secret can sit in a header of any name, so only these keep their values. */
  private static final Pattern HARMLESS_HEADER =
      Pattern.compile(
          "accept(-\\w+)?|content-(type|length|encoding)|connection|host|user-agent|cache-control"
              + "|transfer-encoding|range|expect|keep-alive",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern HEADER_OPTION =
      Pattern.compile("(?s)(-[a-z]*H|--header=)([^:]*):(.*)");

  /** ApacheBench takes a login after -A and -P, and a cookie after -C. */
  private static final Pattern AB_OPTION = Pattern.compile("(?s)(-[a-z]{0,3}[ACP])(.*)");

  private static final Pattern SETTING = Pattern.compile("(?s)([\\w.\\[\\]-]+)=(.*)");
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  private Secrets() {}

  /** Remembers a value that is known to be secret. */
  public static void remember(String value) {
    REMEMBERED.add(value);
  }

  /** Remembers what a {@code ${NAME}} in a user's file stood for. */
  static void rememberVariable(String value) {
    REMEMBERED.add(value);
    FROM_VARIABLES.addEvenIfCommon(value);
  }

  /** Remembers the secrets in a text that the user gave, such as a URL or a request's body. */
  public static void rememberIn(String text) {
    REMEMBERING.hide(text);
  }

  /** Remembers the secrets of a user's file, however deep they lie. */
  public static void rememberIn(TomlTable table) {
    table.keys().forEach(key -> rememberIn(key, table.get(key)));
  }

  private static void rememberIn(String key, TomlValue value) {
    if (value.isTable()) {
      rememberIn(value.table());
    } else if (value.isList()) {
      // A list may be a command, where a secret follows its option.
      command(
          value.list().stream()
              .filter(word -> !word.isTable() && !word.isList())
              .map(TomlValue::scalar)
              .toList());
      value.list().forEach(element -> rememberIn(key, element));
    } else {
      value(key, value.scalar());
    }
  }

  /** The text without the secrets that are remembered, or that it names itself. */
  public static String redact(String text) {
    return maskRemembered(hideNamed(text));
  }

  /**
   * The same for what a server printed or answered. No figure of ours is in such a text, so a
   * variable's value is masked there even if it is as common as {@code 42} or {@code postgres}.
   */
  public static String redactServerText(String text) {
    return FROM_VARIABLES.mask(redact(text));
  }

  /** Masks remembered values alone, and so leaves the form of JSON or of source code as it is. */
  public static String maskRemembered(String text) {
    return REMEMBERED.mask(text);
  }

  /** A writer that masks the remembered values in each piece of text that it is given. */
  public static PrintWriter masking(PrintWriter out) {
    return new PrintWriter(out, true) {
      @Override
      public void write(String text, int offset, int length) {
        String masked = maskRemembered(text.substring(offset, offset + length));
        super.write(masked, 0, masked.length());
      }

      @Override
      public void write(char[] text, int offset, int length) {
        write(new String(text, offset, length));
      }
    };
  }

  /** Remembers a setting's secrets, and returns a value that is safe to show. */
  public static String value(String name, String value) {
    if (SecretNames.isSecret(name, value)) {
      REMEMBERING.headerValue(value);
      return MASK;
    }
    return maskRemembered(REMEMBERING.hide(value));
  }

  /** Likewise for one word, which may be {@code name=value}. */
  public static String setting(String word) {
    Matcher setting = SETTING.matcher(word);
    if (!setting.matches()) {
      return value("", word);
    }
    // A form, such as a=1&b=2, has more settings behind the first.
    rememberIn(word);
    return setting.group(1) + "=" + value(setting.group(1), setting.group(2));
  }

  /** Remembers a header's secrets, and returns a line that is safe to show. */
  public static String header(String name, String value) {
    String shown = value(name.strip(), value.strip());
    return name.strip() + ": " + (HARMLESS_HEADER.matcher(name.strip()).matches() ? shown : MASK);
  }

  /** Remembers a command's secrets, and returns a line that is safe to show, quoted for a shell. */
  public static String command(List<String> words) {
    List<String> shown =
        IntStream.range(0, words.size())
            .mapToObj(i -> argument(i == 0 ? "" : words.get(i - 1), words.get(i)))
            .toList();
    return shown.stream()
        .map(Secrets::maskRemembered)
        .map(Secrets::quoted)
        .collect(Collectors.joining(" "));
  }

  /** Hides the values that the text itself names as secrets, wherever in it they stand. */
  static String hideNamed(String text) {
    var named = new SecretValues();
    return named.mask(new SecretFinder(named::add).hide(text));
  }

  private static String argument(String previous, String word) {
    if (previous.matches("--[\\w.-]+") && SecretNames.isSecret(previous, word)) {
      return value(previous, word);
    }
    boolean followsAbOption = previous.matches("-[a-z]{0,3}[ACP]");
    Matcher ab = AB_OPTION.matcher(followsAbOption ? previous + word : word);
    if (ab.matches() && !ab.group(2).isEmpty()) {
      if (ab.group(1).endsWith("C")) {
        REMEMBERING.headerValue(ab.group(2));
      } else if (ab.group(2).contains(":")) {
        REMEMBERING.login(ab.group(2));
      }
      return (followsAbOption ? "" : ab.group(1)) + MASK;
    }
    boolean followsOption = previous.matches("-[a-z]*H|--header");
    Matcher header = HEADER_OPTION.matcher(followsOption ? "-H" + word : word);
    if (header.matches()) {
      return (followsOption ? "" : header.group(1)) + header(header.group(2), header.group(3));
    }
    rememberIn(word);
    return setting(word.replaceFirst("^[^-/][^/]*(?=@)", MASK));
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
